#pragma once

#include "engine/blocks/block_state.hpp"
#include "engine/blocks/block_table.hpp"
#include "engine/core/progress.hpp"
#include "engine/volume/volume.hpp"

namespace tuff {

/// A build apart from any palette: each voxel holds the number of its block in a list.
struct IndexedBlocks {
    struct Entry {
        BlockState state;
        /// See MinecraftBlock::data. It is in the layout of the edition that the block was read from.
        std::shared_ptr<const Bytes> data;
        Edition dataEdition = Edition::Java;
    };

    Volume cells;
    std::vector<Entry> entries;

    static Voxel voxelOf(std::size_t index) {
        return Voxel::fromBits(1U << 24 | static_cast<std::uint32_t>(index));
    }
    /// The voxel must be solid.
    static std::size_t indexOf(Voxel voxel) { return voxel.bits() & 0xFFFFFF; }
    /// Null for air.
    const Entry* at(Int3 cell) const {
        const Voxel voxel = cells.at(cell);
        return voxel.solid() ? &entries[indexOf(voxel)] : nullptr;
    }
};

/// Voxels that are no blocks become air.
Result<IndexedBlocks> indexBlocks(const Volume& volume, const BlockTable& table, const Progress& progress);

/// Gives every block its Java state. What other editions and new blocks leave to the game comes from the
/// neighbours: the joints of fences, panes and walls, the corners of stairs, and the halves of doors.
Result<IndexedBlocks> inJavaEdition(IndexedBlocks blocks, Progress& progress);

} // namespace tuff
