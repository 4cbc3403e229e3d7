#pragma once

#include "engine/sprite/hints/hint.hpp"
#include "engine/sprite/raster.hpp"
#include "engine/sprite/shapes/deferred_volume.hpp"

namespace tuff {

/// Whether a dark outline is kept off the sides of a model.
enum class OutlineOnSides { Auto, Hide, Keep };

struct ShapeOptions {
    /// Auto gives a balloon here; the registry is asked before.
    Hint hint = Hint::Auto;
    /// 0 means 1.
    int depth = 8;
    int seed = 1;
    OutlineOnSides outline = OutlineOnSides::Auto;
};

/// What `shapeSprite` would give, at a fraction of its memory.
std::uint64_t countSpriteVoxels(const Cutout& cutout, const ShapeOptions& options);

/// The pixel (x, y) becomes a column of voxels around the cell (x, y, 0), whose front has exactly its colour.
/// For `long-z` the model is then turned to face +X, which takes that cell to (0, y, -1 - x).
DeferredVolume shapeSprite(const Cutout& cutout, const ShapeOptions& options);

} // namespace tuff
