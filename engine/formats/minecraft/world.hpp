#pragma once

#include "engine/formats/minecraft/terrain.hpp"

// A world's folder, which is known by its level.dat.
namespace tuff::minecraft {

inline constexpr int widestWorldBox = 4096;

/// The corners are in the world's blocks, and both are in the box.
struct BoxOptions : ReadOptions {
    std::optional<Int3> corner;
    std::optional<Int3> oppositeCorner;
};

struct WorldOptions : BoxOptions {
    enum class Dimension { Overworld, Nether, End };

    Dimension dimension = Dimension::Overworld;
};

/// The part of a world that some options ask for.
struct WorldPart {
    /// It holds the region files.
    Path folder;
    Box box;

    /// Without corners, the box lies around the player, or else around the spawn point.
    static Result<WorldPart> of(const Path& levelFile, ByteView level, const WorldOptions& options);
    /// Gives each region file that lies in a box to `visit`, by z and then x.
    Status forEachRegion(const Box& within,
                         const std::function<Status(ByteView, const Path&, Int2 place)>& visit) const;
};

Result<Document> readWorld(const ReadContext& context, const WorldOptions& options);

/// Shows the highest blocks that are not above the box.
Result<AreaMap> drawWorldMap(const WorldPart& world, const std::optional<MapView>& wanted,
                             Progress& progress);

} // namespace tuff::minecraft
