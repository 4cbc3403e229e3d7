#include "engine/voxelize/snapped_mesh.hpp"

#include "engine/core/text.hpp"
#include "engine/volume/per_cell.hpp"

namespace tuff {

namespace {

/// As large as MagicaVoxel's models. A larger lattice is more likely to be a scan with rounded positions.
constexpr int largestKeptLattice = 256;

/// Visits the numbers of the vertices that count.
template <class Visit>
void forEachUsedVertex(const TriangleMesh& mesh, Visit visit) {
    for (const MeshTriangle& triangle : mesh.triangles) {
        std::ranges::for_each(triangle.corners, visit);
    }
    for (std::uint32_t i = 0; mesh.isPointCloud && i < mesh.vertices.size(); ++i) {
        visit(i);
    }
}

/// The distance between the points of a cloud that lies on a lattice, as voxel programs write them; otherwise
/// 0.
double latticeStepOf(const TriangleMesh& mesh) {
    double step = HUGE_VAL;
    std::array<std::vector<double>, 3> sorted;
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<double>& values = sorted[axis];
        std::ranges::transform(mesh.vertices, std::back_inserter(values),
                               [axis](const MeshVertex& vertex) { return vertex.position[axis]; });
        std::ranges::sort(values);
        values.erase(std::ranges::unique(values).begin(), values.end());
        for (std::size_t i = 1; i < values.size(); ++i) {
            step = std::min(step, values[i] - values[i - 1]);
        }
    }
    const bool onLattice = std::ranges::all_of(sorted, [&](const std::vector<double>& values) {
        return std::ranges::all_of(values, [&](double value) {
            return std::abs(std::remainder((value - values.front()) / step, 1)) < 0.05;
        });
    });
    return onLattice && std::isfinite(step) ? step : 0;
}

} // namespace

Result<SnappedMesh> snapToGrid(const TriangleMesh& mesh, const VoxelizeOptions& options) {
    constexpr double farthest = 1e30;
    const auto positionOf = [&](std::uint32_t vertex) {
        return options.axes(mesh.vertices[vertex].position);
    };
    Real3 low(farthest);
    Real3 high(-farthest);
    bool finite = true;
    forEachUsedVertex(mesh, [&](std::uint32_t vertex) {
        finite = finite && glm::all(glm::lessThan(glm::abs(positionOf(vertex)), Real3(farthest)));
        low = glm::min(low, positionOf(vertex));
        high = glm::max(high, positionOf(vertex));
    });
    if (!finite) {
        return fail("a vertex has a position that is infinite or not a number");
    }
    // Each point of a lattice stands for a cube. Voxels finer than those would leave gaps between them.
    const double step = mesh.isPointCloud ? latticeStepOf(mesh) : 0;
    low -= step / 2;
    const Real3 extent = high + step / 2 - low;
    if (extent.x < 0 || extent[mainAxis(extent)] < 1 / farthest) {
        return fail("the file has no visible triangles");
    }

    const double longest = extent[mainAxis(extent)];
    const bool keepsLattice = options.prefersLattice && longest <= step * (largestKeptLattice + 0.5);
    const double edge =
        options.voxelSize.value_or(keepsLattice ? step : std::max(step, longest / options.resolution));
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
    std::vector points(mesh.vertices.size(), Int3(0));
    forEachUsedVertex(mesh, [&](std::uint32_t vertex) {
        points[vertex] = glm::round(double{subcellsPerCell} *
                                    glm::clamp(positionOf(vertex) / edge - origin, Real3(0), cells));
    });
    return SnappedMesh{.source = mesh,
                       .triangles = mesh.triangles,
                       .size = cells,
                       .points = Shared(std::move(points)),
                       .voxelSize = Length::fromMetres(
                           std::clamp(edge, smallestVoxelSize.metres(), largestVoxelSize.metres())),
                       .corner = nearOrigin ? glm::floor(origin + 0.5 + 1.0 / subcellsPerCell) : Real3(0)};
}

} // namespace tuff
