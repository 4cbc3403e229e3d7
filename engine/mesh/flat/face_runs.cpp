#include "tuff/mesh/flat/face_runs.hpp"

#include "tuff/core/sorting.hpp"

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

void FaceSlabs::forEachPlane(std::size_t slab, const Visit& visit) const {
    const auto& [axis, chunks] = slabs_[slab];
    const FaceFrame frame = frameOf(static_cast<Face>(2 * axis));
    constexpr int planesInSlab = 2 * chunkEdge;
    std::array<std::vector<FaceRun>, planesInSlab> planes;
    for (const std::size_t chunk : chunks) {
        const Int3 origin = chunks_[chunk].chunk.origin();
        const Int2 corner(origin[frame.u], origin[frame.v]);
        for (const auto& [shape, voxel] : chunks_[chunk].quads) {
            const auto face = static_cast<int>(shape.face());
            if (face / 2 != axis) {
                continue;
            }
            const auto along = [cell = shape.cell()](int direction) { return cell >> 4 * direction & 15; };
            const int u = corner.x + along(frame.u);
            const int v = corner.y + along(frame.v);
            std::vector<FaceRun>& runs = planes[2 * along(axis) + face % 2];
            for (int row = v; row < v + shape.height(); ++row) {
                runs.push_back({{row, u, u + shape.width()}, voxel, shape.occlusion()});
            }
        }
    }
    for (int plane = 0; plane < planesInSlab; ++plane) {
        if (std::vector<FaceRun> runs = std::move(planes[plane]); !runs.empty()) {
            sortByKey(runs, [](const FaceRun& run) { return run.begin; });
            sortByKey(runs, [](const FaceRun& run) { return run.v; });
            visit(static_cast<Face>(2 * axis + plane % 2),
                  chunks_[chunks.front()].chunk.origin()[axis] + plane / 2, runs);
        }
    }
}

} // namespace tuff
