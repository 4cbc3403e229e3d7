#pragma once

#include "engine/sprite/hints/hint.hpp"
#include "engine/sprite/raster.hpp"
#include "engine/sprite/shapes/deferred_volume.hpp"

#include <optional>

namespace tuff {

/// Whether a dark outline is kept off the sides of a model.
enum class OutlineOnSides { Auto, Hide, Keep };
/// What the back shows where no picture gives it.
enum class BackView { Auto, Mirror, Faceless };

struct ShapeOptions {
    /// Auto gives a balloon here; the registry is asked before.
    Hint hint = Hint::Auto;
    /// 0 means 1. Without it, `usualDepth` decides.
    std::optional<int> depth;
    Bulk bulk = Bulk::Usual;
    int seed = 1;
    OutlineOnSides outline = OutlineOnSides::Auto;
    bool exactFront = false;
    BackView backView = BackView::Auto;
};

/// What one model is shaped from. Each raster but `front` is empty, or of its size.
struct SpriteArt {
    Cutout front;
    /// The colour behind each pixel of the front, or air where that is not drawn.
    Cutout back;
    /// Greys, of which white is the whole depth, or air where the hint decides.
    Cutout depthMap;
    /// Depths in voxels, or 0. They win over all else.
    Raster<int> paintedDepths;
};

/// How many voxels deep each pixel is: at least 1 where it is solid, and 0 elsewhere.
Raster<int> thicknessOf(const SpriteArt& art, const ShapeOptions& options);

/// Whether the options take the outline off this drawing's sides.
bool hidesOutline(const Cutout& cutout, const ShapeOptions& options);

/// The colours behind `front` where no picture gives them.
Cutout madeUpBack(const Cutout& front, BackView view);

/// The pixel (x, y) becomes a column of voxels around the cell (x, y, 0), whose front has its colour, unless
/// it is the outline of a round shape. For `long-z` the model is then turned to face +X, which takes that
/// cell to (0, y, -1 - x).
DeferredVolume shapeSprite(const SpriteArt& art, const ShapeOptions& options);

} // namespace tuff
