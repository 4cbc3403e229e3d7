#include "engine/formats/minecraft/region.hpp"

#include "engine/core/text.hpp"
#include "engine/formats/compression.hpp"
#include "engine/formats/minecraft/packed_longs.hpp"
#include "engine/platform/files.hpp"
#include "engine/volume/chunk.hpp"

#include <lz4.h>

#include <numeric>
#include <set>
#include <unordered_map>

namespace tuff::minecraft {
namespace {

constexpr std::size_t sectorBytes = 4096;
constexpr int firstVersionWithPaddedLongs = 2529;
constexpr int fewestSectionBits = 4;
constexpr std::size_t mostSections = 258;
constexpr std::uint8_t storedOutside = 128;

Failure damagedColumn() {
    return fail("the file is damaged: a chunk cannot be read");
}

/// The stream of lz4-java: blocks with a header each, up to an empty one.
Result<Bytes> unpackLz4(ByteView packed) {
    constexpr int storedPlainly = 0x10;
    Bytes bytes;
    for (ByteReader reader(packed); reader.remaining() > 0;) {
        const bool marked = reader.text(8) == "LZ4Block";
        const int method = reader.u8() & 0xF0;
        const auto [packedSize, size, checksum] = reader.read<std::array<std::uint32_t, 3>>();
        const std::string_view block = reader.text(packedSize);
        if (!marked || reader.overrun() || bytes.size() + size > largestColumn ||
            packedSize > largestColumn) {
            return damagedColumn();
        }
        if (size == 0) {
            break;
        }
        if (method == storedPlainly) {
            appendBytes(bytes, bytesOf(block));
            continue;
        }
        bytes.resize(bytes.size() + size);
        if (LZ4_decompress_safe(block.data(), reinterpret_cast<char*>(&bytes[bytes.size() - size]),
                                static_cast<int>(packedSize),
                                static_cast<int>(size)) != static_cast<int>(size)) {
            return damagedColumn();
        }
    }
    return bytes;
}

Result<Bytes> unpackBytes(ByteView packed, int compression) {
    switch (compression) {
    case 1:
        return inflated(packed, Wrapper::Gzip, largestColumn);
    case 2:
        return inflated(packed, Wrapper::Zlib, largestColumn);
    case 3:
        return Bytes(packed.begin(), packed.end());
    case 4:
        return unpackLz4(packed);
    default:
        return fail("a chunk is compressed in a way that Tuff does not know");
    }
}

Status readNumbers(Section& section, ByteView ids, ByteView data, ByteView high) {
    if (ids.size() < chunkCells || data.size() < chunkCells / 2 ||
        (!high.empty() && high.size() < chunkCells / 2)) {
        return damagedColumn();
    }
    std::unordered_map<std::uint16_t, std::uint16_t> known;
    section.indices.resize(chunkCells);
    int last = -1;
    std::uint16_t index = 0;
    for (int i = 0; i < chunkCells; ++i) {
        const int shift = i % 2 * 4;
        const int more = high.empty() ? 0 : high[i / 2] >> shift & 15;
        const auto number =
            static_cast<std::uint16_t>(more << 12 | ids[i] << 4 | (data[i / 2] >> shift & 15));
        if (std::exchange(last, number) != number) {
            const auto [found, isNew] =
                known.try_emplace(number, static_cast<std::uint16_t>(section.numbers.size()));
            isNew ? section.numbers.push_back(number) : void();
            index = found->second;
        }
        section.indices[i] = index;
    }
    return {};
}

Status readStates(Section& section, const nbt::Tag& palette, ByteView longs, bool padded) {
    if (palette.size() > std::size_t{2} * chunkCells) {
        return damagedColumn();
    }
    TUFF_CHECK(palette.forEachItem([&](const nbt::Tag& entry) {
        section.entries.push_back(entry);
        return Status();
    }));
    if (section.entries.size() < 2) {
        return {};
    }
    PackedLongs packed(longs, bitsForPalette(section.entries.size(), fewestSectionBits), padded);
    section.indices.resize(chunkCells);
    packed.readAll(section.indices);
    // Unlike std::ranges::max, this vectorises.
    const std::uint16_t highest =
        std::accumulate(section.indices.begin(), section.indices.end(), std::uint16_t{0},
                        [](std::uint16_t a, std::uint16_t b) { return a > b ? a : b; });
    return packed.overrun() || highest >= section.entries.size() ? damagedColumn() : Status();
}

Status readSection(Column& column, const nbt::Tag& tag) {
    const auto [y, states, oldPalette, oldLongs, ids, data, high] =
        tag.members("Y", "block_states", "Palette", "BlockStates", "Blocks", "Data", "Add");
    const auto [palette, longs] = states.members("palette", "data");
    Section section{static_cast<std::int8_t>(y.integer())};
    TUFF_CHECK(ids ? readNumbers(section, ids.array(), data.array(), high.array())
                   : readStates(section, either(palette, oldPalette), either(longs, oldLongs).array(),
                                column.dataVersion >= firstVersionWithPaddedLongs));
    // The sections above and below the world hold only light.
    if (!section.entries.empty() || !section.numbers.empty()) {
        column.numbered = !section.numbers.empty();
        column.sections.push_back(std::move(section));
    }
    return {};
}

} // namespace

Result<std::vector<StoredColumn>> listColumns(ByteView file) {
    if (file.size() < 2 * sectorBytes) {
        return fail("the file is cut short");
    }
    std::vector<StoredColumn> columns;
    std::set<std::size_t> starts;
    ByteReader header(file);
    for (int slot = 0; slot < regionColumns * regionColumns; ++slot) {
        const std::size_t start = sectorBytes * (nbt::reordered(header.u32(), std::endian::big) >> 8);
        if (start == 0) {
            continue;
        }
        ByteReader reader(file);
        reader.take(start);
        ByteReader body(reader.take(nbt::reordered(reader.u32(), std::endian::big)));
        if (reader.overrun()) {
            return fail("the file is cut short");
        }
        // Two slots with one chunk are damage, which no compression stands for.
        const std::uint8_t compression = starts.insert(start).second ? body.u8() : 0;
        columns.push_back({{slot % regionColumns, slot / regionColumns}, compression, body.rest()});
    }
    return columns;
}

std::optional<Int2> placeOfRegion(const Path& file) {
    constexpr int farthestRegion = 1 << 16;
    const std::string name = utf8Of(file.filename());
    std::vector<std::string_view> parts = splitText(name, ".");
    parts.resize(4);
    const Int2 place(parseNumber<int>(parts[1]).value_or(INT32_MAX),
                     parseNumber<int>(parts[2]).value_or(INT32_MAX));
    return parts[0] == "r" && name.ends_with(".mca") &&
                   place == glm::clamp(place, -farthestRegion, farthestRegion)
               ? std::optional(place)
               : std::nullopt;
}

Result<Column> unpackColumn(const StoredColumn& stored, const Path& regionFile) {
    const bool outside = stored.compression >= storedOutside;
    const Int2 place = placeOfRegion(regionFile).value_or(Int2(0)) * regionColumns + stored.place;
    TUFF_TRY(own, outside ? readFile(regionFile.parent_path() / fmt::format("c.{}.{}.mcc", place.x, place.y))
                          : Bytes());
    TUFF_TRY(bytes, unpackBytes(outside ? own : stored.bytes, stored.compression % storedOutside));
    Column column{std::make_unique<const Bytes>(std::move(bytes))};
    TUFF_TRY(root, nbt::Tag::ofFile(*column.bytes));
    const auto membersOf = [](const nbt::Tag& tag) {
        return tag.members("Level", "DataVersion", "sections", "Sections", "block_entities", "TileEntities",
                           "Entities", "xPos", "zPos", "Position");
    };
    // Before 1.18, all but the version was inside the member Level.
    const std::array outer = membersOf(root);
    const auto [level, version, sections, oldSections, blockEntities, oldBlockEntities, entities, x, z,
                position] = outer[0] ? membersOf(outer[0]) : outer;
    column.dataVersion = outer[1].integer();
    column.blockEntities = either(blockEntities, oldBlockEntities);
    column.entities = entities;
    column.position = {x.integer(), z.integer()};
    if (ByteReader pair(position.array()); position.size() == 2) {
        column.position.x = nbt::reordered(pair.i32(), std::endian::big);
        column.position.y = nbt::reordered(pair.i32(), std::endian::big);
    }
    const nbt::Tag list = either(sections, oldSections);
    TUFF_CHECK(list.size() > mostSections ? damagedColumn() : list.forEachItem([&](const nbt::Tag& tag) {
        return readSection(column, tag);
    }));
    return column;
}

} // namespace tuff::minecraft
