#include "engine/blocks/editions.hpp"
#include "engine/formats/minecraft/files.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/per_cell.hpp"

// What a structure block saves, in Java Edition and in Bedrock.
namespace tuff::minecraft {
namespace {

/// Each block of a Java structure takes 36 bytes, and far more in the game.
constexpr double mostStructureBlocks = 1 << 23;
constexpr double mostBedrockCells = 1 << 25;
/// z fastest, then y, then x.
constexpr Int3 bedrockOrder{2, 1, 0};

Result<BuildPart> beginStructure(BuildReader& reader, const nbt::Tag& size) {
    const std::optional<Int3> sides = size.point();
    return sides ? reader.beginPart(Int3(0), *sides) : fail("the file is damaged: it has no size");
}

/// A state's type shows in its text: a byte ends in b, and an int is a plain number.
Result<BlockState> stateOfBedrockEntry(const nbt::Tag& entry) {
    const auto [name, states, version] = entry.members("name", "states", "version");
    TUFF_TRY(state, BlockState::parse(fmt::format("bedrock/{}", name.rawText())));
    states.forEachMember([&](std::string_view key, const nbt::Tag& value) {
        state.properties[std::string(key)] =
            value.type() == nbt::Type::Text
                ? value.text()
                : fmt::format("{}{}", value.whole(), value.type() == nbt::Type::Byte ? "b" : "");
    });
    state.properties[bedrockVersionNote] = std::to_string(version.integer());
    TUFF_CHECK(state.check());
    return state;
}

void writeBedrockEntry(nbt::Writer& out, const BlockState& state) {
    out.text("name", state.fullName()).begin("states");
    for (const auto& [key, value] : state.properties) {
        const std::optional<int> whole = parseNumber<int>(value);
        const auto byte = parseNumber<std::int8_t>(std::string_view(value).substr(0, value.size() - 1));
        if (isBlockNote(key)) {
            continue;
        }
        if (whole) {
            out.number(key, *whole);
        } else {
            byte&& value.ends_with('b') ? out.number(key, *byte) : out.text(key, value);
        }
    }
    out.end().number("version", state.number(bedrockVersionNote)).end();
}

/// The ints of a list, which lie as they do in memory.
ByteReader intsOf(const nbt::Tag& list) {
    return ByteReader(list.front().type() == nbt::Type::Int ? list.payload().subspan(5) : list.array());
}

/// A voxel for each entry of a Bedrock palette, made when it is first needed, dry or in water.
class BedrockPalette {
public:
    explicit BedrockPalette(BuildReader& reader) : reader_(reader) {}

    Status read(const nbt::Tag& list) {
        if (list.size() > mostPaletteEntries) {
            return fail("the file has a palette of more than {} blocks", groupDigits(mostPaletteEntries));
        }
        return list.forEachItem([&](const nbt::Tag& entry) {
            return stateOfBedrockEntry(entry).map(
                [&](BlockState state) { states_.push_back(std::move(state)); });
        });
    }

    /// The second layer holds the water that a block stands in.
    std::optional<Voxel> voxelOf(int index, int second) {
        if (index < 0 || index >= std::ssize(states_)) {
            return index < 0 ? std::optional(BuildReader::voidMark) : std::nullopt;
        }
        const bool wet =
            second >= 0 && second < std::ssize(states_) && states_[second].name.ends_with("water");
        const auto [known, isNew] = voxels_.try_emplace(2 * index + (wet ? 1 : 0));
        if (isNew) {
            BlockState state = states_[index];
            wet ? void(state.properties[bedrockWaterNote] = "true") : void();
            known->second = state.check() ? reader_.voxelOf(state).value_or(Voxel()) : Voxel();
        }
        return known->second;
    }

private:
    BuildReader& reader_;
    std::vector<BlockState> states_;
    std::unordered_map<int, Voxel> voxels_;
};

} // namespace

Result<Document> readStructure(BuildReader& reader, const nbt::Tag& root) {
    const auto [size, single, variants, blocks, entities, dataVersion] =
        root.members("size", "palette", "palettes", "blocks", "entities", "DataVersion");
    TUFF_TRY(part, beginStructure(reader, size));
    TUFF_TRY(palette, reader.voxelsOfPalette(either(single, variants.front())));
    if (variants.size() > 1) {
        reader.context.warnings.push_back(
            fmt::format("kept only the first of its {} palettes", variants.size()));
    }
    VolumeWriter listed;
    reader.context.progress.start("Reading", blocks.size());
    TUFF_CHECK(blocks.forEachItem([&](const nbt::Tag& block) -> Status {
        const auto [place, state, data] = block.members("pos", "state", "nbt");
        const Int3 cell = place.point().value_or(Int3(-1));
        if (!part.box.contains(cell) || state.integer() < 0 || state.integer() >= std::ssize(palette)) {
            return fail("the file is damaged: a block lies outside the structure, or is not in its palette");
        }
        const Voxel voxel = palette[state.integer()];
        if (voxel != BuildReader::voidMark) {
            listed.setSparingly(cell, Selection::mark);
            BuildReader::place(part, cell, voxel);
        }
        data ? reader.addBlockEntity(part, cell, data) : void();
        reader.context.progress.advance();
        return reader.context.progress.status();
    }));
    part.voids = VolumeWriter(Selection(part.box).without(Selection::fromMarks(listed.commit())).cells());
    TUFF_CHECK(entities.forEachItem([&](const nbt::Tag& entity) {
        reader.addEntity(part, entity["nbt"], entity["pos"].vector().value_or(Real3(0)));
        return Status();
    }));
    TUFF_CHECK(reader.finishPart(part));
    return reader.finish(dataVersion.integer());
}

Status writeStructure(const WriteContext& context, const StructureOptions& options) {
    TUFF_TRY(build, buildOf(context, options, Edition::Java));
    TUFF_CHECK(checkBoxFits(build.box));
    if (static_cast<double>(build.blocks.cells.solidCount()) > mostStructureBlocks) {
        return fail("a structure holds at most {} blocks; write a .schem or a .litematic",
                    groupDigits(static_cast<std::uint64_t>(mostStructureBlocks)));
    }
    const bool withAir = options.air && build.box.cellCount() <= mostStructureBlocks;
    if (options.air && !withAir) {
        context.warnings.emplace_back("left out the air, as the box is too large to list it");
    }
    std::vector<std::pair<Int3, std::uint32_t>> listed;
    TUFF_CHECK(
        forEachBlock(build.blocks.cells, build.box, context.progress, [&](Int3 cell, std::size_t number) {
            if (number != 0 || (withAir && !build.voids.contains(cell))) {
                listed.emplace_back(cell - build.box.min, static_cast<std::uint32_t>(number));
            }
        }));

    const BuildPalette palette = BuildPalette::of(build, build.blocks.cells);
    nbt::Writer out;
    palette.write(out.number("DataVersion", build.dataVersion).list("size", build.box.size()), "palette");
    out.beginList("blocks", nbt::Type::Compound, listed.size());
    for (const auto& [cell, number] : listed) {
        out.list("pos", cell)
            .number("state", palette.indices[number])
            .copy("nbt", build.dataOf(number))
            .end();
    }
    out.beginList("entities", nbt::Type::Compound, build.entities.size());
    for (const Entity& entity : entitiesFrom(build.entities, build.box.min)) {
        out.list("pos", entity.position()).list("blockPos", Int3(glm::floor(entity.position())));
        out.copy("nbt", entity.tag()).end();
    }
    return writeGzipped(context, out.file());
}

Result<Document> readBedrockStructure(BuildReader& reader, const nbt::Tag& root) {
    const auto [layers, palettes, entities] =
        root["structure"].members("block_indices", "palette", "entities");
    const auto [entries, positions] = palettes["default"].members("block_palette", "block_position_data");
    TUFF_TRY(part, beginStructure(reader, root["size"]));
    BedrockPalette palette(reader);
    TUFF_CHECK(palette.read(entries));
    std::array<ByteReader, 2> indices{ByteReader({}), ByteReader({})};
    TUFF_CHECK(layers.forEachItem([&, next = std::size_t{0}](const nbt::Tag& layer) mutable {
        next < indices.size() ? void(indices[next++] = intsOf(layer)) : void();
        return Status();
    }));
    TUFF_CHECK(reader.fill(part, bedrockOrder, [&] {
        const int first = indices[0].i32();
        const int second = indices[1].i32();
        return indices[0].overrun() ? std::nullopt
                                    : palette.voxelOf(first, indices[1].overrun() ? -1 : second);
    }));
    const Int3 size = part.box.size();
    positions.forEachMember([&](std::string_view key, const nbt::Tag& own) {
        const int at = parseNumber<int>(key).value_or(-1);
        if (const nbt::Tag data = own["block_entity_data"]; data && at >= 0 && at < part.box.cellCount()) {
            reader.addBlockEntity(part, {at / size.z / size.y, at / size.z % size.y, at % size.z}, data, {},
                                  std::endian::little);
        }
    });
    reader.lostEntities += entities.size();
    TUFF_CHECK(reader.finishPart(part));
    return reader.finish(0);
}

Status writeBedrockStructure(const WriteContext& context, const BlockMatching& options) {
    TUFF_TRY(build, buildOf(context, options, Edition::Bedrock));
    TUFF_CHECK(checkBoxFits(build.box));
    TUFF_CHECK(checkCellsFit(build.box.cellCount(), mostBedrockCells));
    BuildPalette palette = BuildPalette::of(build, build.blocks.cells);
    palette.states.front() = asBedrock({"air"});
    const auto water = static_cast<int>(palette.states.size());
    palette.states.push_back(asBedrock({"water", {{"level", "0"}}}));

    const Int3 size = build.box.size();
    std::array<std::vector<int>, 2> layers;
    layers.fill(std::vector(static_cast<std::size_t>(build.box.cellCount()), -1));
    std::map<int, std::pair<Int3, std::size_t>> withData;
    TUFF_CHECK(
        forEachBlock(build.blocks.cells, build.box, context.progress, [&](Int3 cell, std::size_t number) {
            const Int3 own = cell - build.box.min;
            const int at = (own.x * size.y + own.y) * size.z + own.z;
            const int index = palette.indices[number];
            layers[0][at] = number == 0 && build.voids.contains(cell) ? -1 : index;
            layers[1][at] = palette.states[index].properties.contains(bedrockWaterNote) ? water : -1;
            build.hasData(number) ? void(withData[at] = {own, number}) : void();
        }));

    nbt::Writer out(std::endian::little);
    out.number("format_version", 1)
        .list("size", size)
        .list("structure_world_origin", Int3(0))
        .begin("structure");
    out.beginList("entities", nbt::Type::Compound, 0)
        .beginList("block_indices", nbt::Type::List, layers.size());
    for (const std::vector<int>& layer : layers) {
        out.listItem(nbt::Type::Int, layer.size());
        std::ranges::for_each(layer, [&](int index) { out.item(index); });
    }
    out.begin("palette").begin("default").beginList("block_palette", nbt::Type::Compound,
                                                    palette.states.size());
    std::ranges::for_each(palette.states, [&](const BlockState& state) { writeBedrockEntry(out, state); });
    out.begin("block_position_data");
    for (const auto& [at, block] : withData) {
        out.begin(std::to_string(at)).begin("block_entity_data").coordinates(block.first);
        out.copyMembers(build.dataOf(block.second)).end().end();
    }
    context.sink.main().write(out.end().end().end().end().file());
    return {};
}

} // namespace tuff::minecraft
