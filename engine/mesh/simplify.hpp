#pragma once

#include "engine/core/progress.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <vector>

namespace tuff {

/// Triangles with no attribute but their positions.
struct BareMesh {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
};

/// Makes one vertex of all that have the same position, and drops those that no triangle uses.
void weld(BareMesh& mesh);

/// Collapses edges by Garland and Heckbert's quadric error, as long as the surface moves by no more than
/// about `tolerance`. The mesh must be welded, and stays so. Open borders stay exactly as they are, so tiles
/// still meet. Fails only when cancelled.
Status simplify(BareMesh& mesh, double tolerance, Progress& progress);

} // namespace tuff
