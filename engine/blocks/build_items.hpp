#pragma once

#include "engine/blocks/block_table.hpp"

#include <vector>

namespace tuff {

/// How many of an item a player needs for a build.
struct BuildItem {
    /// Java Edition's name.
    std::string name;
    std::uint64_t count = 0;
    int stackSize = 64;
    Rgb colour;

    /// "3 stacks + 12", "1 stack" or "40".
    std::string stacks() const;
};

/// The commonest item comes first. A door or a bed counts once, and a double slab twice. `voxels` is what
/// `countVoxels` gives, and those that are no blocks are left out.
std::vector<BuildItem> itemsOfBuild(const std::map<std::uint32_t, double>& voxels, const BlockTable& table);

} // namespace tuff
