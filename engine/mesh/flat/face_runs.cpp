#include "engine/mesh/flat/face_runs.hpp"

#include "engine/core/sorting.hpp"

#include <map>

namespace tuff {

Result<FaceSlabs> FaceSlabs::of(const Volume& volume, const MeshOptions& options, Progress& progress) {
    TUFF_TRY(chunks, meshVolume(volume, options, progress));
    FaceSlabs result;
    result.chunks_ = std::move(chunks);
    for (int axis = 0; axis < 3; ++axis) {
        std::map<int, Slab> slabs;
        for (std::size_t i = 0; i < result.chunks_.size(); ++i) {
            slabs[result.chunks_[i].chunk.coordinates()[axis]].chunks.push_back(i);
        }
        for (auto& [position, slab] : slabs) {
            result.slabs_.push_back({axis, std::move(slab.chunks)});
        }
    }
    return result;
}

std::vector<PlaneRuns> FaceSlabs::planesOf(std::size_t slab) const {
    constexpr int planesInSlab = 2 * chunkEdge;
    const int axis = slabs_[slab].axis;
    const FaceFrame frame = frameOf(static_cast<Face>(2 * axis));
    const auto along = [](QuadShape shape, int direction) { return shape.cell() >> 4 * direction & 15; };
    const auto forEachQuad = [&](auto visit) {
        for (const std::size_t chunk : slabs_[slab].chunks) {
            const Int3 origin = chunks_[chunk].chunk.origin();
            const Int2 corner(origin[frame.u], origin[frame.v]);
            for (const Quad<Voxel>& quad : chunks_[chunk].quads) {
                if (const auto face = static_cast<int>(quad.shape.face()); face / 2 == axis) {
                    visit(quad, corner, 2 * along(quad.shape, axis) + face % 2);
                }
            }
        }
    };
    std::array<std::size_t, planesInSlab> counts{};
    forEachQuad([&](const Quad<Voxel>& quad, Int2, int plane) { counts[plane] += quad.shape.height(); });
    std::vector<PlaneRuns> planes;
    for (int plane = 0; plane < planesInSlab; ++plane) {
        const int layer = chunks_[slabs_[slab].chunks.front()].chunk.origin()[axis] + plane / 2;
        planes.emplace_back(PlaneRuns{static_cast<Face>(2 * axis + plane % 2), layer})
            .runs.reserve(counts[plane]);
    }
    forEachQuad([&](const Quad<Voxel>& quad, Int2 corner, int plane) {
        const int u = corner.x + along(quad.shape, frame.u);
        const int v = corner.y + along(quad.shape, frame.v);
        for (int row = v; row < v + quad.shape.height(); ++row) {
            planes[plane].runs.push_back(
                {{row, u, u + quad.shape.width()}, quad.voxel, quad.shape.occlusion()});
        }
    });
    std::erase_if(planes, [](const PlaneRuns& plane) { return plane.runs.empty(); });
    return planes;
}

std::vector<FaceRun> PlaneRuns::takeSorted() {
    sortByKey(runs, [](const FaceRun& run) { return run.v; });
    // The chunks of a row came in order, so no run has far to go.
    for (std::size_t next = 1; next < runs.size(); ++next) {
        for (std::size_t i = next; i > 0 && runs[i - 1].begin > runs[i].begin && runs[i - 1].v == runs[i].v;
             --i) {
            std::swap(runs[i - 1], runs[i]);
        }
    }
    return std::move(runs);
}

} // namespace tuff
