#pragma once

#include "engine/sprite/blueprint.hpp"
#include "engine/sprite/plane.hpp"

namespace tuff {

/// Drawings of one model.
struct Views {
    /// From +Z.
    Cutout front;
    /// From +X, so the model's front is on the left.
    Cutout side;
    /// From above, with the model's front at the bottom.
    std::optional<Cutout> top;
};

/// Keeps the cells that are solid in every view, with x and y as in the front view and z from 0. Each view
/// colours what it sees, and the opposite side. Views whose canvases differ are lined up by what is drawn on
/// them; it fails if that differs too.
Result<Blueprint> carveViews(Views views, const Progress& progress);

} // namespace tuff
