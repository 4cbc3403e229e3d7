#pragma once

#include "engine/blocks/editions.hpp"
#include "tests/support/files.hpp"

namespace tuff::test {

/// Block states by cell.
using BlockMap = std::map<std::array<int, 3>, std::string>;

/// The visible blocks, counted from the low corner of their box. A voxel that is no block is "?".
inline BlockMap blocksOf(const Document& document, bool inJava = false) {
    const Volume volume = merged(document);
    BlockMap blocks;
    forEachCell(volume.bounds(), [&](Int3 cell) {
        if (const Voxel voxel = volume.at(cell); voxel.solid()) {
            const MinecraftBlock* block = document.palette->blocks.find(voxel);
            const Int3 own = cell - volume.bounds().min;
            const std::string state = block ? block->state : "?";
            blocks[{own.x, own.y, own.z}] =
                block && inJava ? asJava(BlockState::parse(state).value()).text() : state;
        }
    });
    return blocks;
}

/// One of the small files that were written out from the formats' descriptions.
inline Path smallFile(const std::string& name) {
    return sourceFile("tests/fuzz/inputs/" + name);
}

/// What each of those of Minecraft holds. The chest has apples in it.
inline const BlockMap smallHut{{{0, 0, 0}, "stone"},
                               {{2, 0, 0}, "oak_stairs[facing=east,half=top]"},
                               {{0, 1, 0}, "chest[facing=south]"},
                               {{0, 0, 3}, "glass"}};

} // namespace tuff::test
