#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/minecraft/files.hpp"
#include "engine/formats/minecraft/world.hpp"

namespace tuff {
namespace minecraft {
namespace {

constexpr Keeps keepsBlocks{.surfaces = true, .colours = "Minecraft's blocks", .blocks = true};

using ReadBuild = Result<Document> (*)(BuildReader&, const nbt::Tag&);

/// A file unpacked, which its source keeps. People often give these files each other's extensions, so the
/// content decides which one it is.
struct BuildFile {
    Bytes unpacked;
    nbt::Tag root;
    ReadBuild read = nullptr;
    Status status;

    explicit BuildFile(const Source& source) { status = open(source); }

    static const BuildFile& of(const Source& source) {
        using Kept = std::shared_ptr<const BuildFile>;
        const Kept* kept = std::any_cast<Kept>(&source.cache());
        return kept ? **kept : *source.cache().emplace<Kept>(std::make_shared<const BuildFile>(source));
    }

private:
    Status open(const Source& source) {
        const Result<nbt::Tag> bedrock = nbt::Tag::ofFile(source.bytes(), std::endian::little);
        if (bedrock && (*bedrock)["structure"]) {
            root = *bedrock;
            read = readBedrockStructure;
            return {};
        }
        const Result<nbt::Tag> outer = nbt::unpackFile(source.bytes(), unpacked);
        if (!outer) {
            return Failure(!bedrock && extensionOf(source.path()) == ".mcstructure" ? bedrock.error()
                                                                                    : outer.error());
        }
        root = either((*outer)["Schematic"], *outer);
        const auto [regions, listed, blocks, version] =
            root.members("Regions", "blocks", "Blocks", "Version");
        if (regions || listed) {
            read = regions ? readLitematic : readStructure;
        } else if (blocks || version) {
            read = blocks.type() == nbt::Type::Bytes ? readMcEdit : readSponge;
        }
        return read ? Status() : fail("this is a file of Minecraft's that holds no build");
    }
};

Result<Document> readBuild(const ReadContext& context, const ReadOptions& options) {
    const BuildFile& file = BuildFile::of(context.source);
    TUFF_CHECK(Status(file.status));
    BuildReader reader(context, options);
    return file.read(reader, file.root);
}

Result<Document> readRegion(const ReadContext& context, const BoxOptions& options) {
    const Int2 place = placeOfRegion(context.source.path()).value_or(Int2(0));
    const Int3 corner(place.x * regionBlocks, lowestBlock, place.y * regionBlocks);
    const Box whole{corner, corner + Int3(regionBlocks, highestBlock - lowestBlock + 1, regionBlocks)};
    // One block beyond the region stands for any distance.
    const auto limited = [&](Int3 block) { return glm::clamp(block, whole.min - 1, whole.max); };
    const Box box = Box::spanning(limited(options.corner.value_or(whole.min)),
                                  limited(options.oppositeCorner.value_or(whole.max)))
                        .clipped(whole);
    if (box.empty()) {
        return failUsage("the box from <corner> to <opposite_corner> is outside this region, which holds X "
                         "{} to {} and Z {} to {}",
                         whole.min.x, whole.max.x - 1, whole.min.z, whole.max.z - 1);
    }
    BuildReader reader(context, options);
    TerrainReader terrain(reader, box);
    TUFF_CHECK(terrain.addRegion(context.source.bytes(), context.source.path(), place));
    return terrain.finish();
}

template <class Options>
Format readAs(Format format, const ParameterTable<Options>& table,
              Result<Document> (*read)(const ReadContext&, const Options&)) {
    format.readParameters = table.parameters();
    format.read = [table, read](const ReadContext& context) {
        return table.bind(context.arguments).and_then([&](const Options& options) {
            return read(context, options);
        });
    };
    return format;
}

template <class Options>
ParameterTable<Options> matchingTable() {
    ParameterTable<Options> table;
    return withBlockMatching(table);
}

template <class Options>
ParameterTable<Options>& withCorners(ParameterTable<Options>& table, std::string_view otherwise) {
    return table
        .add(&Options::corner,
             {.name = "corner",
              .help = fmt::format(
                  "A corner of the box to open, as the game shows it with F3. Without it, the box is {}",
                  otherwise)})
        .add(&Options::oppositeCorner, {.name = "opposite_corner",
                                        .help = "The other corner, which is in the box too",
                                        .label = "Opposite"});
}

Format regionFormat() {
    ParameterTable<BoxOptions> table;
    Format format = readAs({"minecraft-region", "Minecraft region", ".mca"},
                           withDetail(withCorners(table, "the whole region")), readRegion);
    format.recognises = [](const Source& source) { return extensionOf(source.path()) == ".mca"; };
    return format;
}

Format worldFormat() {
    ParameterTable<WorldOptions> table;
    table.add(&WorldOptions::dimension, {.name = "dimension",
                                         .help = "Which of the world's three",
                                         .choices = {"overworld", "nether", "end"}});
    withDetail(withCorners(table, "128 blocks wide around the player"));
    Format format = readAs({"minecraft-world", "Minecraft world", ".dat"}, table, readWorld);
    format.recognises = [](const Source& source) { return asciiLower(source.fileName()) == worldFileName; };
    format.areaChooser = {
        [table](const Path& path, const Values& arguments, const std::optional<MapView>& view,
                Progress& progress) -> Result<AreaMap> {
            TUFF_TRY(options, table.bind(arguments));
            TUFF_TRY(level, readFile(path));
            TUFF_TRY(world, WorldPart::of(path, level, options));
            return drawWorldMap(world, view, progress);
        },
        [](const Box& box) { return Values{{"corner", box.min}, {"opposite_corner", box.max - 1}}; }};
    return format;
}

void addFormats(FormatRegistry& registry) {
    ParameterTable<ReadOptions> detail;
    withDetail(detail);
    const auto build = [&](const char* name, const char* title, const char* extension, ReadBuild read,
                           Keeps keeps = keepsBlocks) {
        const auto recognises = [read](const Source& source) {
            const std::string_view start = textOf(source.bytes());
            return (start.starts_with(nbt::gzipMagic) || start.starts_with('\n')) &&
                   BuildFile::of(source).read == read;
        };
        return readAs({name, title, extension, keeps, recognises}, detail, readBuild);
    };
    const Parameter air{.name = "air", .help = "Clear the build's box of whatever the world has there"};
    Keeps keepsRegions = keepsBlocks;
    keepsRegions.layers = true;

    registry.add(withWriter(
        build("sponge-schem", "Minecraft schematic for WorldEdit", ".schem", readSponge),
        matchingTable<SpongeOptions>().add(&SpongeOptions::spongeVersion,
                                           {.name = "sponge_version",
                                            .help = "WorldEdit reads 3 from 7.3 on, and 2 in every version 7",
                                            .choices = {"2", "3"}}),
        writeSponge));
    registry.add(withWriter(
        build("litematic", "Minecraft schematic for Litematica", ".litematic", readLitematic, keepsRegions),
        matchingTable<BlockMatching>(), writeLitematic));
    registry.add(withWriter(build("minecraft-structure", "Minecraft structure", ".nbt", readStructure),
                            matchingTable<StructureOptions>().add(&StructureOptions::air, air),
                            writeStructure));
    registry.add(withWriter({"minecraft-data-pack", "Minecraft data pack", ".zip", keepsBlocks},
                            matchingTable<DataPackOptions>().add(&DataPackOptions::air, air), writeDataPack));
    registry.add(withWriter(
        build("bedrock-structure", "Minecraft Bedrock structure", ".mcstructure", readBedrockStructure),
        matchingTable<BlockMatching>(), writeBedrockStructure));
    registry.add(
        withWriter(build("mcedit-schematic", "Minecraft schematic for 1.12", ".schematic", readMcEdit),
                   matchingTable<BlockMatching>(), writeMcEdit));
    registry.add(regionFormat());
    registry.add(worldFormat());
}

} // namespace
} // namespace minecraft

void addMinecraftFormats(FormatRegistry& registry) {
    minecraft::addFormats(registry);
}

} // namespace tuff
