#pragma once

#include "engine/sprite/raster.hpp"
#include "engine/sprite/shapes/deferred_volume.hpp"

#include <optional>

namespace tuff {

enum class TileShape {
    /// A floor, with the picture on top and its bottom at the front.
    Flat,
    /// A block with the picture on top and on its four sides.
    Block,
    /// The picture stands, and is pulled straight back, as the ground of a side-scroller is.
    Upright,
};

/// The cells that a tile takes up, from the origin, whether or not they are all solid. Without a `depth` a
/// floor is 1 deep, and the others are as deep as they are wide.
Box tileBox(const Cutout& tile, TileShape shape, std::optional<int> depth);

/// A tile with square edges and exact colours, so that it joins its neighbours as the picture does.
DeferredVolume shapeTile(const Cutout& tile, TileShape shape, std::optional<int> depth);

} // namespace tuff
