#include "engine/voxelize/snapped_mesh.hpp"

#include "engine/core/text.hpp"
#include "engine/volume/per_cell.hpp"

namespace tuff {

Result<SnappedMesh> snapToGrid(const TriangleMesh& mesh, const VoxelizeOptions& options) {
    constexpr double farthest = 1e30;
    Real3 low(farthest);
    Real3 high(-farthest);
    for (const MeshTriangle& triangle : mesh.triangles) {
        for (const std::uint32_t corner : triangle.corners) {
            const Real3 position = mesh.vertices[corner].position;
            if (!glm::all(glm::lessThan(glm::abs(position), Real3(farthest)))) {
                return fail("a vertex has a position that is infinite or not a number");
            }
            low = glm::min(low, position);
            high = glm::max(high, position);
        }
    }
    const Real3 extent = high - low;
    if (mesh.triangles.empty() || extent[mainAxis(extent)] < 1 / farthest) {
        return fail("the file has no visible triangles");
    }

    const double edge = options.voxelSize.value_or(extent[mainAxis(extent)] / options.resolution);
    const Real3 cells = glm::max(glm::ceil(extent / edge - 1.0 / subcellsPerCell), 1.0);
    if (cells[mainAxis(cells)] > highestResolution ||
        cells.x * cells.y * cells.z > mostChunksOfWork * chunkCells) {
        return fail("the model would be {:g} by {:g} by {:g} voxels, and may have {} a side and {} cells; "
                    "ask for larger voxels",
                    cells.x, cells.y, cells.z, groupDigits(highestResolution),
                    groupDigits(mostChunksOfWork * chunkCells));
    }
    // The model stands on the grid's floor, in the middle, so that a symmetric one stays so.
    const Real3 origin = low / edge - (cells - extent / edge) * Real3(0.5, 0, 0.5);
    const bool nearOrigin = glm::all(glm::lessThan(glm::abs(origin), Real3(coordinateLimit / 2.0)));
    SnappedMesh snapped{.source = mesh,
                        .size = cells,
                        .points = std::vector(mesh.vertices.size(), Int3(0)),
                        .voxelSize = Length::fromMetres(
                            std::clamp(edge, smallestVoxelSize.metres(), largestVoxelSize.metres())),
                        .corner = nearOrigin ? glm::floor(origin + 0.5 + 1.0 / subcellsPerCell) : Real3(0)};
    for (const MeshTriangle& triangle : mesh.triangles) {
        for (const std::uint32_t corner : triangle.corners) {
            snapped.points[corner] =
                glm::round(double{subcellsPerCell} *
                           glm::clamp(mesh.vertices[corner].position / edge - origin, Real3(0), cells));
        }
    }
    return snapped;
}

} // namespace tuff
