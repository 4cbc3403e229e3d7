#pragma once

#include "engine/sprite/shapes/voxelizer.hpp"

namespace tuff {

/// One pose, drawn from up to four sides on canvases of one size. A view that is not drawn is empty.
struct CharacterViews {
    Cutout front;
    Cutout back;
    /// The figure faces left in it, so it is the view from +X.
    Cutout left;
    Cutout right;
};

inline constexpr std::uint64_t mostCharacterCells = std::uint64_t{1} << 24;

/// Carves a rounded figure whose every side has its own view's silhouette and colours. x and y are as in the
/// front view, and z runs from 0 to the canvas's width. It needs the front and a side, and a canvas that
/// spans at most `mostCharacterCells`. The other views are first brought to the front's height, as those of a
/// top-down game bob in turn.
DeferredVolume carveCharacter(CharacterViews views, const ShapeOptions& options);

} // namespace tuff
