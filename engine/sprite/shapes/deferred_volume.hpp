#pragma once

#include "engine/core/progress.hpp"
#include "engine/volume/volume.hpp"

#include <functional>

namespace tuff {

/// A volume whose size is known, but whose voxels are not made yet, so that a huge one can be refused first.
struct DeferredVolume {
    /// An upper bound on the number of voxels.
    std::uint64_t voxels = 0;
    /// The chunks that may hold any, as boxes of chunk coordinates that do not overlap.
    std::vector<Box> chunks;
    /// Fills the chunk at `origin`, which starts as air. Called on any thread.
    std::function<void(Int3 origin, Chunk<Voxel>&)> fill;

    /// Describes a model that is a function of each cell of a box.
    template <class VoxelAt>
    static DeferredVolume ofCells(const Box& cells, std::uint64_t voxels, VoxelAt voxelAt) {
        return {voxels,
                {chunksOf(cells)},
                [cells, voxelAt = std::move(voxelAt)](Int3 origin, Chunk<Voxel>& chunk) {
                    forEachCell(cells.clipped({origin, origin + chunkEdge}),
                                [&](Int3 cell) { chunk[cell] = voxelAt(cell); });
                }};
    }

    Result<Volume> build(Progress& progress) const;
};

} // namespace tuff
