#include "engine/blocks/block_table.hpp"

#include <algorithm>

namespace tuff {
namespace {

std::pair<std::string_view, std::string_view> keyOfBlock(const MinecraftBlock& block) {
    return {block.state, block.data ? textOf(*block.data) : std::string_view()};
}

const MinecraftBlock& blockOfEntry(const BlockTable::Entries::value_type* entry) {
    return entry->second;
}

} // namespace

struct BlockTable::Contents {
    Entries entries;
    /// In the order of the blocks.
    std::vector<const Entries::value_type*> sorted;
};

bool MinecraftBlock::operator==(const MinecraftBlock& other) const {
    return keyOfBlock(*this) == keyOfBlock(other);
}

bool MinecraftBlock::operator<(const MinecraftBlock& other) const {
    return keyOfBlock(*this) < keyOfBlock(other);
}

BlockTable::BlockTable(Entries entries, int dataVersion) : dataVersion_(dataVersion) {
    auto contents = std::make_shared<Contents>();
    contents->entries = std::move(entries);
    for (const auto& entry : contents->entries) {
        contents->sorted.push_back(&entry);
    }
    std::ranges::stable_sort(contents->sorted, std::less(), blockOfEntry);
    contents_ = std::move(contents);
}

const BlockTable::Entries& BlockTable::entries() const {
    static const Entries none;
    return contents_ ? contents_->entries : none;
}

const MinecraftBlock* BlockTable::find(Voxel voxel) const {
    const auto found = entries().find(voxel.bits());
    return found == entries().end() ? nullptr : &found->second;
}

std::optional<Voxel> BlockTable::find(const MinecraftBlock& block) const {
    if (!contents_) {
        return std::nullopt;
    }
    const auto found = std::ranges::lower_bound(contents_->sorted, block, std::less(), blockOfEntry);
    return found != contents_->sorted.end() && (*found)->second == block
               ? std::optional(Voxel::fromBits((*found)->first))
               : std::nullopt;
}

bool BlockTable::operator==(const BlockTable& other) const {
    return dataVersion_ == other.dataVersion_ &&
           (contents_ == other.contents_ || entries() == other.entries());
}

} // namespace tuff
