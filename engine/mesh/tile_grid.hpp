#pragma once

#include "engine/core/coords.hpp"

namespace tuff {

/// Cuts space into cubes.
struct TileGrid {
    Int3 origin{0};
    /// 0 gives one tile without end.
    int edge = 0;

    /// No cell may lie below the origin.
    int tileAlong(int axis, int cell) const { return edge == 0 ? 0 : (cell - origin[axis]) / edge; }
    Int3 tileOf(Int3 cell) const {
        return {tileAlong(0, cell.x), tileAlong(1, cell.y), tileAlong(2, cell.z)};
    }
    Box cellsOf(Int3 tile) const {
        return edge == 0 ? Box::everything() : Box{origin + tile * edge, origin + (tile + 1) * edge};
    }
};

} // namespace tuff
