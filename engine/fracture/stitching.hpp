#pragma once

#include "engine/fracture/geometry.hpp"

namespace tuff {

/// Makes the polygons of one surface meet corner to corner, so that no crack shows between them. Corners that
/// nearly coincide become equal, and an edge gains those that lie on it. Slivers become empty.
void stitch(std::vector<Polygon>& polygons);

/// Three places in the polygon for each triangle. All corners are used, also those on a straight edge.
std::vector<std::uint32_t> trianglesOf(const Polygon& polygon);

} // namespace tuff
