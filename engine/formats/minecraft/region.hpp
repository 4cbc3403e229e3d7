#pragma once

#include "engine/formats/minecraft/nbt.hpp"
#include "engine/platform/paths.hpp"

#include <glm/vec2.hpp>

#include <memory>

// A region file: 32 by 32 columns of the world, each 16 blocks wide, which the game calls chunks.
namespace tuff::minecraft {

/// x and z.
using Int2 = glm::ivec2;

inline constexpr int regionColumns = 32;
inline constexpr int regionBlocks = 512;
inline constexpr std::size_t largestColumn = std::size_t{16} << 20;

/// A column as its file holds it.
struct StoredColumn {
    /// In columns from the region's corner.
    Int2 place{0};
    std::uint8_t compression = 0;
    ByteView bytes;
};

/// The columns that are there, by z and then x. Safe on untrusted bytes.
Result<std::vector<StoredColumn>> listColumns(ByteView file);

/// The x and z in a name such as r.-1.0.mca. Nothing for any other name.
std::optional<Int2> placeOfRegion(const Path& file);

/// A cube of 16 blocks.
struct Section {
    /// In sections.
    int y = 0;
    /// Its palette. Before 1.13 that is empty, and `numbers` has each block's id times 16 plus its data.
    std::vector<nbt::Tag> entries;
    std::vector<std::uint16_t> numbers;
    /// Into the palette, with x fastest, then z, then y. Empty if every block is the first.
    std::vector<std::uint16_t> indices;
};

/// The tags point into `bytes`, so it can be moved but not copied.
struct Column {
    std::unique_ptr<const Bytes> bytes;
    std::vector<Section> sections;
    nbt::Tag blockEntities;
    nbt::Tag entities;
    /// In columns of the world, as the column itself says.
    Int2 position{0};
    int dataVersion = 0;
    bool numbered = false;
};

/// A column that is too large for its region is read from its own file beside that. Safe on untrusted bytes.
Result<Column> unpackColumn(const StoredColumn& stored, const Path& regionFile);

} // namespace tuff::minecraft
