#include "engine/generate/world/world_voxels.hpp"

#include "engine/generate/field_materials.hpp"
#include "engine/generate/fill.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/node_memory.hpp"

namespace tuff {
namespace {

// In bytes: what any chunk takes to be listed, what a column of chunks with a surface takes at least, and
// what a chunk can take.
constexpr double listingBytes = 1;
constexpr double leastColumnBytes = 1000;
constexpr double mostChunkBytes = 4.0 * chunkCells;

Box cellsIn(const StratumLayout& stratum, const Region& region) {
    return stratum.cells.clipped(region.cells(stratum.site.voxelSize));
}

Box chunksIn(const StratumLayout& stratum, const Region& region) {
    const Box cells = cellsIn(stratum, region);
    return cells.empty() ? Box() : chunksOf(cells);
}

Status checkFit(const char* howMuch, double bytes, std::uint64_t memory) {
    // The rest is for the meshes, or the file.
    const double room = 0.6 * static_cast<double>(memory);
    if (bytes > room) {
        return fail(
            "the world is too large: its voxels would take {} {:.1f} GB, and there is room for {:.1f} GB; "
            "make it narrower, give it larger voxels, or generate it in parts with the <region> of "
            "tuff-cli world",
            howMuch, bytes / 1e9, room / 1e9);
    }
    return {};
}

/// The mean over chunks that are drawn at random, the same number from each band of heights.
Result<double> bytesPerChunk(const World& world, const StratumLayout& stratum, const Box& chunks,
                             Progress& progress) {
    constexpr int draws = 512;
    double bytes = 0;
    for (int i = 0; i < draws; ++i) {
        const RandomStream chance = RandomStream().branch(i);
        const Real3 share(chance.unit(0), (i + 0.5) / draws, chance.unit(1));
        const NodePlace place = NodePlace::ofChunk(chunks.min + Int3(share * Real3(chunks.size())));
        TUFF_TRY(voxels, fillFromField(world.ground(), place.box(), stratum.site.voxelSize, {}, progress));
        const Node node = voxels.subtreeAt(place);
        bytes += node.isUniform() ? 0 : static_cast<double>(ownBytes(node));
    }
    return bytes / draws;
}

} // namespace

Result<Volume> voxelsOf(const World& world, const StratumLayout& stratum, const Region& region,
                        const FieldMaterialIds& ids, Progress& progress) {
    const Length voxelSize = stratum.site.voxelSize;
    const Box cells = cellsIn(stratum, region);
    TUFF_TRY(ground, fillFromField(world.ground(), cells, voxelSize, ids, progress));
    if (stratum.pool.empty()) {
        return ground;
    }
    const Box pool =
        Region{{0, stratum.pool.low, 0}, {stratum.site.high.x, stratum.pool.high, stratum.site.high.z}}.cells(
            voxelSize);
    TUFF_TRY(undrained, fillFromField(world.pools(), cells.clipped(pool), voxelSize, ids, progress));
    TUFF_TRY(floodable, occupancyOf(undrained, progress));
    TUFF_TRY(solid, occupancyOf(cropped(ground, pool), progress));
    GenerateOptions options = liquidOptionsOf(stratum);
    options.waterLevel = pool.size().y * voxelSize.metres();
    TUFF_TRY(liquid, liquidIn(floodable.without(solid), pool, voxelSize, options, ids, progress));
    return overlay(ground, liquid, progress);
}

Status checkRoomFor(const WorldLayout& layout, const Region& region, std::uint64_t memory) {
    double bytes = 0;
    for (const StratumLayout& stratum : layout.strata) {
        const Box chunks = chunksIn(stratum, region);
        bytes += listingBytes * chunks.cellCount() + leastColumnBytes * chunks.size().x * chunks.size().z;
    }
    return checkFit("at least", bytes, memory);
}

Status checkRoomFor(const World& world, const Region& region, std::uint64_t memory, Progress& progress) {
    double count = 0;
    for (const StratumLayout& stratum : world.layout().strata) {
        count += chunksIn(stratum, region).cellCount();
    }
    if (checkFit("", count * mostChunkBytes, memory)) {
        return {};
    }
    double bytes = listingBytes * count;
    for (const StratumLayout& stratum : world.layout().strata) {
        const Box chunks = chunksIn(stratum, region);
        TUFF_TRY(each, chunks.empty() ? 0.0 : bytesPerChunk(world, stratum, chunks, progress));
        bytes += each * chunks.cellCount();
    }
    return checkFit("about", bytes, memory);
}

} // namespace tuff
