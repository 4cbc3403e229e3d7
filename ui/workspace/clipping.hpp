#pragma once

#include "engine/document/placement.hpp"

namespace tuff {

/// The plane by which a view hides a part of the model. Tools neither pick nor change that part.
struct Clipping {
    enum class Kind { Off, Plane, Slice };

    Kind kind = Kind::Off;
    /// The world axis that the plane is square to.
    int axis = 1;
    /// The last layer of cells that shows, in a grid of `step`.
    int position = 0;
    Length step = defaultVoxelSize;
    /// Hides what is below the plane instead of what is above.
    bool reversed = false;

    bool clips() const { return kind != Kind::Off; }
    /// Planes that are off compare equal in this form, wherever they lie.
    Clipping effective() const { return clips() ? *this : Clipping(); }
    /// The cells of a grid whose centres are not clipped. A grid that slants against the plane is cut along
    /// its own nearest axis, where the plane crosses the middle of `voxels`.
    Box visibleCells(const Placement& grid, const Box& voxels = {}) const;

    /// The volumes without the cells that it hides.
    std::vector<PlacedVolume> clipped(std::vector<PlacedVolume> volumes) const;

    bool operator==(const Clipping&) const = default;
};

} // namespace tuff
