#include "engine/formats/minecraft/files.hpp"

// The two schematics of WorldEdit: Sponge's, with a palette, and MCEdit's, with numbered blocks.
namespace tuff::minecraft {
namespace {

Int3 sizeOfSchematic(const nbt::Tag& root) {
    const auto [width, height, length] = root.members("Width", "Height", "Length");
    return Int3(width.integer(), height.integer(), length.integer()) & 0xFFFF;
}

/// Three members such as WEOffsetX.
std::optional<Int3> pointByLetters(const nbt::Tag& holder, const std::string& stem) {
    const auto [x, y, z] = holder.members(stem + "X", stem + "Y", stem + "Z");
    const Int3 point(x.integer(), y.integer(), z.integer());
    return x && Box{Int3(-(1 << 30)), Int3(1 << 30)}.contains(point) ? std::optional(point) : std::nullopt;
}

std::optional<Int3> pastePointOf(const std::optional<Int3>& offset) {
    return offset && Box::everything().contains(*offset) ? std::optional(-*offset) : std::nullopt;
}

/// WorldEdit leaves entities where they were in the world, in which the box began at `corner`. Other programs
/// count from the box.
Status readEntities(BuildReader& reader, BuildPart& part, const nbt::Tag& list, Int3 corner) {
    return list.forEachItem([&](const nbt::Tag& entity) {
        const auto [id, place, data] = entity.members("Id", "Pos", "Data");
        const Real3 stored = place.vector().value_or(Real3(0));
        const bool inWorld = part.box.grown(1).contains(Int3(stored) - corner);
        reader.addEntity(part, data.type() == nbt::Type::Compound ? data : entity,
                         inWorld ? stored - Real3(corner) : stored, id.rawText());
        return Status();
    });
}

Result<std::unordered_map<std::uint32_t, Voxel>> readSpongePalette(BuildReader& reader,
                                                                   const nbt::Tag& compound) {
    std::unordered_map<std::uint32_t, Voxel> palette;
    Status status;
    compound.forEachMember([&](std::string_view text, const nbt::Tag& index) {
        if (status) {
            status = BlockState::parse(text)
                         .and_then([&](const BlockState& state) { return reader.voxelOf(state); })
                         .map([&](Voxel voxel) { palette[index.integer()] = voxel; });
        }
    });
    return status.map([&] { return std::move(palette); });
}

std::uint32_t readVarint(ByteReader& bytes) {
    std::uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        const std::uint32_t byte = bytes.u8();
        value |= (byte & 127) << shift;
        if (byte < 128) {
            break;
        }
    }
    return value;
}

void appendVarint(Bytes& out, int value) {
    for (; value > 127; value >>= 7) {
        out.push_back(static_cast<std::uint8_t>(value | 128));
    }
    out.push_back(static_cast<std::uint8_t>(value));
}

void writeSize(nbt::Writer& out, Int3 size) {
    const glm::vec<3, std::uint16_t> sides(size);
    out.number("Width", sides.x).number("Height", sides.y).number("Length", sides.z);
}

void writeByLetters(nbt::Writer& out, const std::string& stem, Int3 point) {
    out.number(stem + "X", point.x).number(stem + "Y", point.y).number(stem + "Z", point.z);
}

/// Version 3 keeps all but the id and the place in a compound of its own.
void writeSpongeMembers(nbt::Writer& out, const nbt::Tag& members, bool nested) {
    out.copy("Id", members["id"]);
    nested ? out.begin("Data").copyMembers(members, {"id"}).end() : out.copyMembers(members, {"id", "Pos"});
    out.end();
}

} // namespace

Result<Document> readSponge(BuildReader& reader, const nbt::Tag& root) {
    const auto [version, dataVersion, metadata, offset, nested, entities, biomes, oldBiomes] = root.members(
        "Version", "DataVersion", "Metadata", "Offset", "Blocks", "Entities", "Biomes", "BiomeData");
    if (version.integer() < 1 || version.integer() > 3) {
        return fail("this is a Sponge schematic of version {}, and Tuff reads 1 to 3", version.integer());
    }
    const auto [names, data, oldData, blockEntities, oldBlockEntities] =
        either(nested, root).members("Palette", "Data", "BlockData", "BlockEntities", "TileEntities");
    TUFF_TRY(part, reader.beginPart(Int3(0), sizeOfSchematic(root)));
    TUFF_TRY(palette, readSpongePalette(reader, names));
    ByteReader bytes(either(data, oldData).array());
    TUFF_CHECK(reader.fill(part, layerOrder, [&] {
        const auto found = palette.find(readVarint(bytes));
        return found == palette.end() || bytes.overrun() ? std::nullopt : std::optional(found->second);
    }));
    const bool isThree = version.integer() == 3;
    TUFF_CHECK(either(blockEntities, oldBlockEntities).forEachItem([&](const nbt::Tag& entity) {
        reader.addBlockEntity(part, entity["Pos"].point().value_or(Int3(-1)),
                              isThree ? entity["Data"] : entity, entity["Id"].rawText());
        return Status();
    }));
    TUFF_CHECK(readEntities(reader, part, entities, isThree ? Int3(0) : offset.point().value_or(Int3(0))));
    if (biomes || oldBiomes) {
        reader.context.warnings.emplace_back("left out the biomes");
    }
    part.pastePoint = pastePointOf(isThree ? offset.point() : pointByLetters(metadata, "WEOffset"));
    reader.describe(metadata);
    TUFF_CHECK(reader.finishPart(part));
    // Version 1 was written by Minecraft 1.13, and does not say so.
    return reader.finish(dataVersion ? dataVersion.integer() : 1631);
}

Status writeSponge(const WriteContext& context, const SpongeOptions& options) {
    TUFF_TRY(build, buildOf(context, options, Edition::Java));
    TUFF_CHECK(checkBoxFits(build.box));
    const BuildPalette palette = BuildPalette::of(build, build.blocks.cells);
    Bytes data;
    std::vector<std::pair<Int3, std::size_t>> withData;
    TUFF_CHECK(
        forEachBlock(build.blocks.cells, build.box, context.progress, [&](Int3 cell, std::size_t number) {
            appendVarint(data, palette.indices[number]);
            build.hasData(number) ? void(withData.emplace_back(cell, number)) : void();
        }));

    const bool isThree = options.spongeVersion == SpongeOptions::Version::Three;
    const Int3 offset = build.box.min - build.pastePoint;
    nbt::Writer out;
    if (isThree) {
        out.begin("Schematic");
    }
    out.number("Version", isThree ? 3 : 2).number("DataVersion", build.dataVersion);
    writeSize(out, build.box.size());
    out.ints("Offset", isThree ? offset : Int3(0)).begin("Metadata");
    for (const auto& [key, text] : build.description) {
        out.text(key, text);
    }
    writeByLetters(out, "WEOffset", offset);
    out.end().beginList("Entities", nbt::Type::Compound, build.entities.size());
    for (const Entity& entity : entitiesFrom(build.entities, build.box.min)) {
        writeSpongeMembers(out.list("Pos", entity.position()), entity.tag(), isThree);
    }
    isThree ? out.begin("Blocks") : out.number("PaletteMax", static_cast<int>(palette.states.size()));
    out.begin("Palette");
    for (int index = 0; const BlockState& state : palette.states) {
        out.number(state.gameText(), index++);
    }
    out.end().bytes(isThree ? "Data" : "BlockData", data);
    out.beginList("BlockEntities", nbt::Type::Compound, withData.size());
    for (const auto& [cell, number] : withData) {
        writeSpongeMembers(out.ints("Pos", cell - build.box.min), build.dataOf(number), isThree);
    }
    return writeGzipped(context, isThree ? out.end().end().file() : out.file("Schematic"));
}

Result<Document> readMcEdit(BuildReader& reader, const nbt::Tag& root) {
    const auto [low, values, high, blockEntities, entities] =
        root.members("Blocks", "Data", "AddBlocks", "TileEntities", "Entities");
    TUFF_TRY(part, reader.beginPart(Int3(0), sizeOfSchematic(root)));
    part.edition = Edition::Numbered;
    const ByteView ids = low.array();
    const ByteView data = values.array();
    const ByteView nibbles = high.array();
    TUFF_CHECK(reader.fill(part, layerOrder, [&, at = std::size_t{0}]() mutable -> std::optional<Voxel> {
        const std::size_t i = at++;
        if (i >= ids.size() || i >= data.size()) {
            return std::nullopt;
        }
        const int more = i / 2 < nibbles.size() ? nibbles[i / 2] >> (i % 2 * 4) & 15 : 0;
        return reader.voxelOfNumber(more << 8 | ids[i], data[i] & 15).value_or(Voxel());
    }));
    TUFF_CHECK(blockEntities.forEachItem([&](const nbt::Tag& entity) {
        reader.addBlockEntity(part, entity.point().value_or(Int3(-1)), entity);
        return Status();
    }));
    TUFF_CHECK(readEntities(reader, part, entities, pointByLetters(root, "WEOrigin").value_or(Int3(0))));
    part.pastePoint = pastePointOf(pointByLetters(root, "WEOffset"));
    TUFF_CHECK(reader.finishPart(part));
    return reader.finish(0);
}

Status writeMcEdit(const WriteContext& context, const BlockMatching& options) {
    TUFF_TRY(build, buildOf(context, options, Edition::Numbered));
    TUFF_CHECK(checkBoxFits(build.box));
    std::vector<std::pair<int, int>> numbers(1);
    for (const IndexedBlocks::Entry& entry : build.blocks.entries) {
        numbers.emplace_back(parseNumber<int>(entry.state.name).value_or(0), entry.state.number("data"));
    }
    Bytes ids;
    Bytes data;
    Bytes nibbles(static_cast<std::size_t>(build.box.cellCount()) / 2 + 1);
    std::vector<std::pair<Int3, std::size_t>> withData;
    TUFF_CHECK(
        forEachBlock(build.blocks.cells, build.box, context.progress, [&](Int3 cell, std::size_t number) {
            nibbles[ids.size() / 2] |=
                static_cast<std::uint8_t>(numbers[number].first >> 8 << (ids.size() % 2 * 4));
            ids.push_back(static_cast<std::uint8_t>(numbers[number].first));
            data.push_back(static_cast<std::uint8_t>(numbers[number].second));
            build.hasData(number) ? void(withData.emplace_back(cell, number)) : void();
        }));

    nbt::Writer out;
    writeSize(out, build.box.size());
    writeByLetters(out, "WEOrigin", Int3(0));
    writeByLetters(out, "WEOffset", build.box.min - build.pastePoint);
    out.text("Materials", "Alpha").bytes("Blocks", ids).bytes("Data", data);
    if (std::ranges::max(nibbles) != 0) {
        out.bytes("AddBlocks", nibbles);
    }
    out.beginList("TileEntities", nbt::Type::Compound, withData.size());
    for (const auto& [cell, number] : withData) {
        out.coordinates(cell - build.box.min).copyMembers(build.dataOf(number)).end();
    }
    out.beginList("Entities", nbt::Type::Compound, build.entities.size());
    for (const Entity& entity : entitiesFrom(build.entities, build.box.min)) {
        out.copyMembers(entity.tag()).end();
    }
    return writeGzipped(context, out.file("Schematic"));
}

} // namespace tuff::minecraft
