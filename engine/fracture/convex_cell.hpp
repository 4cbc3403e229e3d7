#pragma once

#include "engine/fracture/geometry.hpp"

#include <optional>

namespace tuff {

/// A closed convex polyhedron.
struct ConvexCell {
    std::vector<Real3> corners;
    /// Numbers of corners, counter-clockwise from outside.
    std::vector<std::vector<int>> faces;

    static ConvexCell of(const Box& box);

    Polygon polygonOf(const std::vector<int>& face) const;
    ConvexSolid planes() const;
    Aabb extent() const;
    void addTo(Mass& mass) const;
    /// The distances of its corners from a plane.
    Interval reachFrom(const CuttingPlane& plane) const;
};

/// The parts behind the plane and in front of it, each with its cap as its last face. Nothing if the plane
/// misses, or would shave off only a sliver.
std::optional<std::array<ConvexCell, 2>> split(const ConvexCell& cell, const CuttingPlane& plane);

/// Which side a cell that is not split belongs to.
inline bool liesBehind(const ConvexCell& cell, const CuttingPlane& plane) {
    const Interval reach = cell.reachFrom(plane);
    return reach.low + reach.high <= 0;
}

} // namespace tuff
