#pragma once

#include "engine/core/bytes.hpp"
#include "engine/volume/voxel.hpp"

#include <map>
#include <memory>
#include <optional>
#include <string>

namespace tuff {

/// What a voxel is in Minecraft.
struct MinecraftBlock {
    /// The text of a BlockState.
    std::string state;
    /// Its block entity, such as a chest's items: the members of an NBT compound. Null if it has none.
    std::shared_ptr<const Bytes> data;

    bool operator==(const MinecraftBlock& other) const;
    bool operator<(const MinecraftBlock& other) const;
};

/// Tells which voxels are which blocks. Each block has a voxel value of its own, so whatever moves or copies
/// voxels carries the blocks along. It is immutable, and a copy is cheap.
class BlockTable {
public:
    /// By the voxel's bits.
    using Entries = std::map<std::uint32_t, MinecraftBlock>;
    static constexpr std::size_t mostEntries = std::size_t{1} << 18;

    BlockTable() = default;
    /// Each state must be one that BlockState::parse takes.
    BlockTable(Entries entries, int dataVersion);

    const Entries& entries() const;
    bool empty() const { return entries().empty(); }
    /// Java Edition's number for the oldest version that the blocks came from, or 0 if none came from a file.
    int dataVersion() const { return dataVersion_; }

    /// Null for a voxel that is no block.
    const MinecraftBlock* find(Voxel voxel) const;
    std::optional<Voxel> find(const MinecraftBlock& block) const;

    bool operator==(const BlockTable& other) const;

private:
    struct Contents;

    std::shared_ptr<const Contents> contents_;
    int dataVersion_ = 0;
};

} // namespace tuff
