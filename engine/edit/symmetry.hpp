#pragma once

#include "engine/core/grid_transform.hpp"

#include <array>
#include <vector>

namespace tuff {

/// Up to three mirrors, one across each axis.
struct Symmetry {
    std::array<bool, 3> mirrored{};
    /// The mirror planes, in half voxels: 0 lies between cells -1 and 0, and 1 runs through the middle of
    /// cell 0.
    Int3 planes{0};

    /// Takes `mirrored` to name the world's axes, and gives the mirrors in a grid whose axes `toWorld` takes
    /// to the world's. The planes are in that grid already.
    Symmetry inGrid(const AxisMap& toWorld) const {
        Symmetry own = *this;
        for (int axis = 0; axis < 3; ++axis) {
            own.mirrored[toWorld.source[axis]] = mirrored[axis];
        }
        return own;
    }

    /// Every way to repeat an edit, the identity first.
    std::vector<GridTransform> images() const {
        std::vector<GridTransform> all{{}};
        for (int axis = 0; axis < 3; ++axis) {
            for (std::size_t i = 0, count = all.size(); mirrored[axis] && i < count; ++i) {
                GridTransform image = all[i];
                image.axes.sign[axis] = -1;
                image.offset[axis] = planes[axis];
                all.push_back(image);
            }
        }
        return all;
    }

    bool operator==(const Symmetry&) const = default;
};

} // namespace tuff
