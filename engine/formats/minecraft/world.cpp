#include "engine/formats/minecraft/world.hpp"

namespace tuff::minecraft {
namespace {

constexpr int usualWorldBox = 128;
constexpr int worldBorder = 30'000'000;

/// The folders in which versions and servers keep a dimension's regions.
Result<Path> regionFolderOf(const Path& world, WorldOptions::Dimension dimension) {
    const int index = static_cast<int>(dimension);
    const char* name = std::array{"overworld", "the_nether", "the_end"}[index];
    for (const Path& folder :
         {world / "dimensions" / "minecraft" / name, world / std::array{"", "DIM-1", "DIM1"}[index]}) {
        if (isFolder(folder / "region")) {
            return folder / "region";
        }
    }
    return fail("the world has no regions in {}; choose another <dimension>",
                std::array{"the overworld", "the Nether", "the End"}[index]);
}

Int3 centreOfInterest(const nbt::Tag& data, WorldOptions::Dimension dimension) {
    const auto [player, spawn, x, z] = data.members("Player", "spawn", "SpawnX", "SpawnZ");
    const int index = static_cast<int>(dimension);
    const nbt::Tag there = player["Dimension"];
    const bool isHere =
        there.type() == nbt::Type::Text
            ? there.rawText().ends_with(std::array{"overworld", "the_nether", "the_end"}[index])
            : there.integer() == std::array{0, -1, 1}[index];
    const Int3 start = spawn["pos"].point().value_or(Int3(x.integer(), 0, z.integer()));
    const Int3 usual = dimension == WorldOptions::Dimension::Overworld ? start : Int3(0);
    return glm::clamp(isHere ? player["Pos"].point().value_or(usual) : usual, -worldBorder, worldBorder);
}

} // namespace

Result<WorldPart> WorldPart::of(const Path& levelFile, ByteView level, const WorldOptions& options) {
    if (isFolder(levelFile.parent_path() / "db")) {
        return fail(
            "this is a world of Bedrock Edition, which Tuff cannot read; save a part of it with a structure "
            "block, and open the .mcstructure");
    }
    Bytes unpacked;
    TUFF_TRY(root, nbt::unpackFile(level, unpacked));
    TUFF_TRY(folder, regionFolderOf(levelFile.parent_path(), options.dimension));

    // The Nether's roof would hide all that is below it.
    const int top = options.dimension == WorldOptions::Dimension::Nether ? 100 : 319;
    const Int3 centre = centreOfInterest(root["Data"], options.dimension) * Int3(1, 0, 1);
    const Int3 first = options.corner.value_or(centre + Int3(-usualWorldBox / 2, -64, -usualWorldBox / 2));
    const Int3 second = options.oppositeCorner.value_or(first * Int3(1, 0, 1) +
                                                        Int3(usualWorldBox - 1, top, usualWorldBox - 1));
    const Box world{{-worldBorder, lowestBlock, -worldBorder}, {worldBorder, highestBlock, worldBorder}};
    return WorldPart{folder, Box::spanning(glm::clamp(first, world.min, world.max),
                                           glm::clamp(second, world.min, world.max))};
}

Status WorldPart::forEachRegion(const Box& within,
                                const std::function<Status(ByteView, const Path&, Int2)>& visit) const {
    constexpr int regionShift = 9;
    for (int z = within.min.z >> regionShift; z <= (within.max.z - 1) >> regionShift; ++z) {
        for (int x = within.min.x >> regionShift; x <= (within.max.x - 1) >> regionShift; ++x) {
            const Path path = folder / fmt::format("r.{}.{}.mca", x, z);
            if (pathExists(path)) {
                TUFF_TRY(file, readFile(path));
                TUFF_CHECK(visit(file, path, {x, z}));
            }
        }
    }
    return {};
}

Result<Document> readWorld(const ReadContext& context, const WorldOptions& options) {
    TUFF_TRY(world, WorldPart::of(context.source.path(), context.source.bytes(), options));
    if (std::max(world.box.size().x, world.box.size().z) > widestWorldBox) {
        return failUsage("the box from <corner> to <opposite_corner> is more than {} blocks wide",
                         groupDigits(widestWorldBox));
    }
    BuildReader reader(context, options);
    TerrainReader terrain(reader, world.box);
    TUFF_CHECK(world.forEachRegion(world.box, std::bind_front(&TerrainReader::addRegion, &terrain)));
    return terrain.finish();
}

} // namespace tuff::minecraft
