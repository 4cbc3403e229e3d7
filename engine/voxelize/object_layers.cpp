#include "engine/voxelize/object_layers.hpp"

#include "engine/volume/combine.hpp"
#include "engine/volume/transform.hpp"

#include <ranges>

namespace tuff {
namespace {

/// Works in a grid around the triangles alone, and gives the voxels in the mesh's.
Result<Volume> voxelizePart(SnappedMesh part, std::span<const MeshTriangle> triangles,
                            const ShellOptions& options, Progress& progress) {
    part.triangles = triangles;
    Box cells;
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        for (const Int3 point : part.pointsOf(i)) {
            cells = cells.joined(Box::spanning(point / subcellsPerCell, point / subcellsPerCell));
        }
    }
    cells = cells.grown(1).clipped({Int3(0), part.size});
    part.firstCell = cells.min;
    part.size = cells.size();
    TUFF_TRY(shells, voxelizeShells(part, options, progress));
    return transformed(shells.voxels, {.offset = cells.min}, progress);
}

struct Part : ObjectVolume {
    Selection cells;
    /// Those of them in which it is the outermost surface of all.
    Selection outermost;
    bool isGlass = false;
};

/// For each part, those that should lie under it: of the cells that the two share, it is outermost in more.
std::vector<std::vector<std::size_t>> partsUnder(const std::vector<Part>& parts, const Progress& progress) {
    std::vector<Box> boxes(parts.size());
    std::ranges::transform(parts, boxes.begin(), [](const Part& part) { return part.voxels.bounds(); });
    const auto covers = [&](std::size_t a, std::size_t b) {
        return parts[a].outermost.intersected(parts[b].cells).cells().solidCount();
    };
    std::vector<std::vector<std::size_t>> under(parts.size());
    for (std::size_t a = 0; a < parts.size() && !progress.cancelled(); ++a) {
        for (std::size_t b = 0; b < parts.size() && !parts[a].outermost.empty(); ++b) {
            if (a != b && !boxes[a].clipped(boxes[b]).empty() && covers(a, b) > covers(b, a)) {
                under[a].push_back(b);
            }
        }
    }
    return under;
}

/// A topological sort, which otherwise keeps the file's order, but with glass under what it may hold.
std::vector<ObjectVolume> topFirst(std::vector<Part> parts, const Progress& progress) {
    std::ranges::stable_sort(parts, {}, &Part::isGlass);
    const std::vector<std::vector<std::size_t>> under = partsUnder(parts, progress);
    std::vector<std::size_t> above(parts.size());
    for (const std::size_t part : under | std::views::join) {
        ++above[part];
    }
    std::vector<ObjectVolume> sorted;
    while (sorted.size() < parts.size()) {
        const auto next = static_cast<std::size_t>(std::ranges::min_element(above) - above.begin());
        sorted.push_back({parts[next].object, parts[next].voxels});
        above[next] = SIZE_MAX;
        for (const std::size_t part : under[next]) {
            --above[part];
        }
    }
    return sorted;
}

} // namespace

Result<std::vector<ObjectVolume>> voxelizeObjects(const SnappedMesh& mesh, const VoxelizeOptions& options,
                                                  Progress& progress) {
    TUFF_TRY(whole, voxelizeShells(mesh, {options.fill, ColourSampling::Centre, true}, progress));
    TUFF_TRY(solid, occupancyOf(whole.voxels, progress));
    std::map<std::uint32_t, std::vector<MeshTriangle>> triangles;
    for (const MeshTriangle& triangle : mesh.triangles) {
        triangles[triangle.object].push_back(triangle);
    }

    std::vector<Part> parts;
    Selection covered;
    for (const auto& [object, own] : triangles) {
        TUFF_TRY(alone,
                 voxelizePart(mesh, own, {options.fill, options.sampling, false, whole.crossings}, progress));
        TUFF_TRY(voxels, inside(alone, solid, progress));
        TUFF_TRY(cells, occupancyOf(voxels, progress));
        covered = covered.united(cells);
        parts.push_back({{object, voxels},
                         cells,
                         whole.exposed[object].intersected(cells),
                         mesh.source.materials[own.front().material].surface.transparency > 0});
    }
    for (Part& part : parts) {
        // What only several objects enclose between them is in none so far.
        TUFF_TRY(rest, inside(whole.voxels, whole.owned[part.object].without(covered), progress));
        TUFF_TRY(voxels, overlay(part.voxels, rest, progress));
        part.voxels = voxels;
    }
    std::erase_if(parts, [](const Part& part) { return part.voxels.empty(); });
    return topFirst(std::move(parts), progress);
}

} // namespace tuff
