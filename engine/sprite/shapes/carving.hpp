#pragma once

#include "engine/sprite/raster.hpp"
#include "engine/sprite/shapes/deferred_volume.hpp"

namespace tuff {

/// Drawings of one model.
struct Views {
    /// The view from +Z.
    Cutout front;
    /// The view from +X, so the model's front is on the left.
    Cutout side;
    /// The view from above, with the model's front at the bottom.
    std::optional<Cutout> top;
    /// The colour behind each pixel of the front. It is empty, or air, where the front's own shows.
    Cutout back;
};

/// Keeps the cells that are solid in every view, with x and y as in the front view and z from 0. Each view
/// colours what it sees, and the opposite side. Views whose canvases differ are lined up by what is drawn on
/// them; it fails if that differs too.
Result<DeferredVolume> carveViews(Views views, const Progress& progress);

} // namespace tuff
