#pragma once

#include "engine/blocks/build_items.hpp"
#include "engine/blocks/catalogue.hpp"
#include "engine/core/progress.hpp"
#include "engine/document/document.hpp"

#include <unordered_map>
#include <unordered_set>

namespace tuff {

/// Gives Minecraft's blocks their voxels in a document: the block's material, and its colour with the lowest
/// bits changed until no other voxel has that value. The document's table changes only at `finish`.
class BlockVoxels {
public:
    BlockVoxels(Document& document, Warnings& warnings)
        : document_(document), warnings_(warnings), table_(document.palette->blocks) {}

    /// A new block looks like `look`, or without that as the catalogue says. Its turned states are added too.
    Voxel voxelOf(const MinecraftBlock& block, std::optional<Voxel> look = {});
    /// A voxel that looks like `look`, and is no block.
    Voxel plainVoxel(Voxel look);
    /// The palette entry for a kind of block, which is added if need be.
    MaterialId materialOf(BlockMaterial material);

    /// Fails if there were too many blocks. `dataVersion` is as in BlockTable.
    Status finish(int dataVersion = 0);

private:
    std::optional<Voxel> find(const MinecraftBlock& block) const;
    bool isTaken(Voxel voxel);
    Voxel add(const MinecraftBlock& block, Voxel look);

    Document& document_;
    Warnings& warnings_;
    BlockTable table_;
    std::map<MinecraftBlock, Voxel> added_;
    std::unordered_set<std::uint32_t> addedValues_;
    /// The values of the document's own voxels, once they are needed.
    std::optional<std::unordered_set<std::uint32_t>> inUse_;
    /// By a look's bits, how many shades of it have been tried.
    std::unordered_map<std::uint32_t, std::uint32_t> tried_;
    std::map<BlockMaterial, MaterialId> materials_;
    std::size_t droppedData_ = 0;
    bool full_ = false;
};

/// What it takes to build the visible blocks of a document.
Result<std::vector<BuildItem>> itemsOfDocument(const Document& document, Progress& progress);

} // namespace tuff
