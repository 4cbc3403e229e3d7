#pragma once

#include "engine/fracture/geometry.hpp"

#include <span>
#include <vector>

namespace tuff {

/// The normals of the planes that cut space into cubes, followed by those that cut each cube into the six
/// tetrahedra of Kuhn's triangulation.
inline constexpr std::array<Real3, 6> latticeNormals{
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, -1, 0}, {0, 1, -1}, {1, 0, -1}}};
inline constexpr std::span<const Real3> cubeNormals{latticeNormals.data(), 3};

/// Cuts a polygon wherever the dot product of a point and one of the normals is a multiple of `spacing`.
std::vector<Polygon> splitByLattice(const Polygon& polygon, std::span<const Real3> normals, double spacing);

} // namespace tuff
