#pragma once

#include "engine/volume/volume.hpp"

#include <vector>

namespace tuff {

/// A box of a volume as an array, for work that reads each cell many times.
class DenseBox {
public:
    DenseBox(const Volume& volume, const Box& box)
        : box_(box), voxels_(static_cast<std::size_t>(box.cellCount())) {
        volume.read(box, voxels_);
    }

    Int3 corner() const { return box_.min; }
    /// The cell must lie in the box.
    Voxel at(Int3 cell) const {
        const Int3 own = cell - box_.min;
        return voxels_[own.x + box_.size().x * (own.y + box_.size().y * own.z)];
    }

private:
    Box box_;
    std::vector<Voxel> voxels_;
};

} // namespace tuff
