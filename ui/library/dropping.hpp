#pragma once

#include "engine/document/landing.hpp"
#include "ui/viewport/view_layout.hpp"

#include <optional>

// Where a model lands that is let go over a view. Points are the window's.

namespace tuff {

/// Null if no view shows there.
const Viewport* viewUnder(const ViewLayout& views, Real2 point);

/// The face of a voxel under a point, or else the ground. Nothing if there is only sky.
std::optional<LandingSpot> landingUnder(const Viewport& viewport, Real2 point);

/// The arguments with which import-model goes to a landing, or with none, beside what is there.
Values argumentsToLand(const Document& document, const std::optional<LandingSpot>& landing);

} // namespace tuff
