#pragma once

#include "engine/document/placement.hpp"

#include <array>
#include <vector>

namespace tuff {

/// A box in metres. The default is empty.
struct WorldBox {
    Real3 min{HUGE_VAL};
    Real3 max{-HUGE_VAL};

    /// These hold the corners of boxes of cells, so they are loose around a turned layer.
    static WorldBox of(const Box& cells, const Placement& grid);
    static WorldBox of(const std::vector<PlacedVolume>& volumes);

    bool empty() const { return min.x > max.x; }
    Real3 centre() const { return (min + max) / 2.0; }
    void include(Real3 point) { *this = {glm::min(min, point), glm::max(max, point)}; }
    WorldBox joined(const WorldBox& other) const {
        return {glm::min(min, other.min), glm::max(max, other.max)};
    }
    std::array<Real3, 8> corners() const;

    bool operator==(const WorldBox&) const = default;
};

/// The corners of a box of cells in the world, in the order of `childCorner`.
std::array<Real3, 8> cornersInWorld(const Box& cells, const Placement& grid);

} // namespace tuff
