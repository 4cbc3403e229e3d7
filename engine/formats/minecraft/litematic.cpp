#include "engine/formats/minecraft/files.hpp"
#include "engine/formats/minecraft/packed_longs.hpp"

// Litematica's schematic: named regions, which are Tuff's layers.
namespace tuff::minecraft {
namespace {

constexpr int fewestLitematicBits = 2;
/// Minecraft 1.20.5, from which on Litematica writes its version 7.
constexpr int firstVersionWithComponents = 3837;
constexpr std::size_t mostWrittenRegions = 256;

Status readLitematicRegion(BuildReader& reader, std::string_view name, const nbt::Tag& region) {
    const auto [place, extent, entries, states, blockEntities, entities] =
        region.members("Position", "Size", "BlockStatePalette", "BlockStates", "TileEntities", "Entities");
    const std::optional<Int3> position = place.point();
    const std::optional<Int3> size = extent.point();
    if (!position || !size) {
        return fail("the file is damaged: a region has no place or no size");
    }
    // A size runs from the corner that was marked first, so it may be negative.
    TUFF_TRY(part, reader.beginPart(*position + glm::min(*size + 1, 0), glm::abs(*size)));
    part.name = cleanText(nbt::decodedText(name));
    TUFF_TRY(palette, reader.voxelsOfPalette(entries));
    PackedLongs indices(states.array(), bitsForPalette(palette.size(), fewestLitematicBits), false);
    TUFF_CHECK(reader.fill(part, layerOrder, [&] {
        const std::size_t index = indices.next();
        return index < palette.size() && !indices.overrun() ? std::optional(palette[index]) : std::nullopt;
    }));
    TUFF_CHECK(blockEntities.forEachItem([&](const nbt::Tag& entity) {
        reader.addBlockEntity(part, part.box.min + entity.point().value_or(Int3(-1)), entity);
        return Status();
    }));
    TUFF_CHECK(entities.forEachItem([&](const nbt::Tag& entity) {
        reader.addEntity(part, entity, Real3(*position) + entity["Pos"].vector().value_or(Real3(0)));
        return Status();
    }));
    part.pastePoint = Int3(0);
    return reader.finishPart(part);
}

/// One region's air would clear another's blocks, so layers whose boxes overlap become one region, unless
/// they were regions before.
std::vector<Build::Part> regionsOf(const Build& build, Warnings& warnings) {
    bool apart = !build.parts.empty() && build.parts.size() <= mostWrittenRegions;
    for (auto one = build.parts.begin(); apart && one != build.parts.end(); ++one) {
        apart = std::none_of(build.parts.begin(), one, [&](const Build::Part& other) {
            return one->box.overlaps(other.box) && !(one->fromMinecraft && other.fromMinecraft);
        });
    }
    if (!apart && build.parts.size() > 1) {
        warnings.push_back(
            fmt::format("merged {} into one region, as their boxes overlap or they are too many",
                        countOf(build.parts.size(), "layer")));
    }
    return apart ? build.parts
                 : std::vector<Build::Part>{{build.description.at("Name"), build.box, build.blocks.cells}};
}

Status writeLitematicRegion(nbt::Writer& out, const Build& build, const Box& box, const Volume& cells,
                            const std::vector<Entity>& entities, Progress& progress) {
    const BuildPalette palette = BuildPalette::of(build, cells);
    const auto bits = static_cast<std::size_t>(bitsForPalette(palette.states.size(), fewestLitematicBits));
    std::vector<std::uint64_t> longs((static_cast<std::size_t>(box.cellCount()) * bits + 63) / 64);
    std::vector<std::pair<Int3, std::size_t>> withData;
    std::size_t bit = 0;
    TUFF_CHECK(forEachBlock(cells, box, progress, [&](Int3 cell, std::size_t number) {
        const auto index = static_cast<std::uint64_t>(palette.indices[number]);
        longs[bit / 64] |= index << bit % 64;
        if (bit % 64 + bits > 64) {
            longs[bit / 64 + 1] |= index >> (64 - bit % 64);
        }
        bit += bits;
        build.hasData(number) ? void(withData.emplace_back(cell, number)) : void();
    }));
    out.begin("Size").coordinates(box.size()).end().longs("BlockStates", longs);
    palette.write(out, "BlockStatePalette");
    out.beginList("TileEntities", nbt::Type::Compound, withData.size());
    for (const auto& [cell, number] : withData) {
        out.coordinates(cell - box.min).copyMembers(build.dataOf(number)).end();
    }
    out.beginList("Entities", nbt::Type::Compound, entities.size());
    for (const Entity& entity : entities) {
        out.copyMembers(entity.tag()).end();
    }
    out.beginList("PendingBlockTicks", nbt::Type::Compound, 0)
        .beginList("PendingFluidTicks", nbt::Type::Compound, 0);
    return {};
}

} // namespace

Result<Document> readLitematic(BuildReader& reader, const nbt::Tag& root) {
    const auto [regions, dataVersion, metadata] = root.members("Regions", "MinecraftDataVersion", "Metadata");
    Status status;
    std::size_t count = 0;
    regions.forEachMember([&](std::string_view name, const nbt::Tag& region) {
        status = status ? readLitematicRegion(reader, name, region) : status;
        ++count;
    });
    TUFF_CHECK(count == 0 ? fail("the file has no regions") : status);
    reader.describe(metadata);
    // Litematica for 1.12 wrote no version.
    return reader.finish(dataVersion ? dataVersion.integer() : 1343);
}

Status writeLitematic(const WriteContext& context, const BlockMatching& options) {
    TUFF_TRY(build, buildOf(context, options, Edition::Java));
    const std::vector<Build::Part> regions = regionsOf(build, context.warnings);
    const bool keepsOrigin = std::ranges::any_of(regions, &Build::Part::fromMinecraft);
    std::vector<Entity> entities = build.entities;
    std::set<std::string> names;
    double cells = 0;
    std::uint64_t blocks = 0;

    nbt::Writer out;
    out.number("Version", build.dataVersion >= firstVersionWithComponents ? 7 : 6).number("SubVersion", 1);
    out.number("MinecraftDataVersion", build.dataVersion).begin("Regions");
    for (const Build::Part& region : regions) {
        TUFF_CHECK(checkBoxFits(region.box));
        TUFF_CHECK(checkCellsFit(cells += region.box.cellCount()));
        TUFF_TRY(filled, occupancyOf(region.voxels, context.progress));
        TUFF_TRY(own, inside(build.blocks.cells, filled, context.progress));
        blocks += own.solidCount();
        const std::string name =
            firstFreeClipName(region.name, [&](const std::string& one) { return names.contains(one); });
        out.begin(*names.insert(name).first).begin("Position");
        out.coordinates(region.box.min - (keepsOrigin ? build.pastePoint : build.box.min)).end();
        const auto within = std::ranges::stable_partition(entities, [&](const Entity& entity) {
            return !region.box.contains(Int3(glm::floor(entity.position())));
        });
        const std::vector<Entity> taken = entitiesFrom({within.begin(), within.end()}, region.box.min);
        entities.erase(within.begin(), within.end());
        TUFF_CHECK(writeLitematicRegion(out, build, region.box, own, taken, context.progress));
        out.end();
    }
    out.end().begin("Metadata");
    for (const char* key : describedKeys) {
        out.text(key, build.description[key]);
    }
    out.number("RegionCount", static_cast<int>(regions.size()))
        .number("TotalBlocks", static_cast<int>(blocks));
    out.number("TotalVolume", static_cast<int>(cells))
        .begin("EnclosingSize")
        .coordinates(build.box.size())
        .end();
    out.number("TimeCreated", std::int64_t{0}).number("TimeModified", std::int64_t{0}).end();
    return writeGzipped(context, out.file());
}

} // namespace tuff::minecraft
