#include "engine/voxelize/thin_parts.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/parallel.hpp"

#include <glm/geometric.hpp>

#include <unordered_map>

namespace tuff {
namespace {

/// What is left of a thin part after this many cells stays out.
constexpr std::size_t mostCandidates = std::size_t{1} << 24;

using Cells = std::unordered_map<Int3, ThinCell, BytewiseHash>;

/// The cell itself is among them.
template <class Test>
int countAround(Int3 cell, int enough, Test test) {
    int count = 0;
    for (int i = 0; i < 27 && count < enough; ++i) {
        count += test(cell + Int3(i % 3, i / 3 % 3, i / 9) - 1) ? 1 : 0;
    }
    return count;
}

/// Adds the empty cells along a triangle's longest edge, if it is narrower than a cell.
void addCandidates(const Volume& volume, const SnappedMesh& mesh, std::uint32_t triangle, Cells& cells) {
    const std::array<Int3, 3> points = mesh.pointsOf(triangle);
    const auto edge = [&](int from) {
        return Real3(points[(from + 1) % 3] - points[from]) / (1.0 * subcellsPerCell);
    };
    const int from = std::ranges::max({0, 1, 2}, {}, [&](int i) { return glm::length(edge(i)); });
    const double length = glm::length(edge(from));
    const Real3 normal = glm::cross(edge(0), edge(1));
    const bool onGrid =
        std::ranges::all_of(points, [](Int3 point) { return point % subcellsPerCell == Int3(0); });
    if (glm::length(normal) >= length ||
        (onGrid && normal != Real3(0) && glm::length(normal) == std::abs(normal[mainAxis(normal)]))) {
        return;
    }
    const int steps = static_cast<int>(2 * length) + 1;
    for (int step = 0; step < steps; ++step) {
        Real3 weights(0);
        const double along = weights[(from + 1) % 3] = (step + 0.5) / steps;
        weights[from] = 1 - along;
        const Int3 cell =
            glm::min(Int3(Real3(points[from]) / (1.0 * subcellsPerCell) + along * edge(from)), mesh.size - 1);
        if (!cells.contains(cell) && !volume.at(cell).solid()) {
            if (const Voxel voxel = mesh.voxelAt(triangle, weights); voxel.solid()) {
                cells.emplace(cell, ThinCell{cell, voxel, mesh.triangles[triangle].object});
            }
        }
    }
}

} // namespace

Result<std::vector<ThinCell>> findThinParts(const Volume& volume, const SnappedMesh& mesh,
                                            Progress& progress) {
    Cells found;
    progress.start("Tracing thin parts", mesh.triangles.size());
    for (std::uint32_t i = 0; i < mesh.triangles.size() && found.size() < mostCandidates; ++i) {
        TUFF_CHECK(progress.status());
        addCandidates(volume, mesh, i, found);
        progress.advance();
    }

    // A cell beside a surface is only its fringe. The voxels of a wire have two neighbours at most.
    const auto solid = [&](Int3 cell) { return volume.at(cell).solid(); };
    const auto inSurface = [&](Int3 cell) { return solid(cell) && countAround(cell, 4, solid) == 4; };
    const std::vector<std::pair<Int3, ThinCell>> candidates(found.begin(), found.end());
    std::vector<char> lonely(candidates.size());
    TUFF_CHECK(parallelFor("Tracing thin parts", candidates.size(), progress, [&](std::size_t i) {
        lonely[i] = static_cast<char>(countAround(candidates[i].first, 1, inSurface) == 0);
    }));

    std::vector<ThinCell> cells;
    for (std::size_t i = 0; i < candidates.size() && !progress.cancelled(); ++i) {
        // The neighbours of a lonely cell join it to the surface that it comes from.
        forEachCell(lonely[i] != 0 ? Box::spanning(candidates[i].first - 1, candidates[i].first + 1) : Box(),
                    [&](Int3 cell) {
                        if (const auto near = found.find(cell); near != found.end()) {
                            cells.push_back(near->second);
                            found.erase(near);
                        }
                    });
    }
    TUFF_CHECK(progress.status());
    return cells;
}

} // namespace tuff
