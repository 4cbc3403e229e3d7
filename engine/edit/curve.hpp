#pragma once

#include "engine/core/coords.hpp"

#include <optional>
#include <vector>

namespace tuff {

/// A polyline through the centres of some cells, so that the cell (0, 0, 0) gives (0.5, 0.5, 0.5). If
/// `smooth`, it follows their centripetal Catmull-Rom spline, which has no cusps or loops between two cells.
/// If `closed`, and there are at least three cells, it ends with its first point again.
/// Along `heightAxis` it never goes beyond the two cells that it is between, so a road does not dip.
std::vector<Real3> curveThrough(const std::vector<Int3>& points, bool smooth, bool closed,
                                std::optional<int> heightAxis = {});

} // namespace tuff
