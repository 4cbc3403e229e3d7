#include "engine/mesh/lod/layer_lod.hpp"

#include "engine/mesh/lod/skirts.hpp"
#include "engine/mesh/stale_chunks.hpp"
#include "engine/volume/downsample.hpp"

namespace tuff {
namespace {

/// At the root level, a volume is at most this many cells long.
constexpr int longestRoot = 128;

int rootLevelFor(const Volume& volume) {
    const Int3 size = volume.bounds().size();
    return static_cast<int>(std::bit_width(
        static_cast<unsigned>(std::max({size.x - 1, size.y - 1, size.z - 1, 0}) / longestRoot)));
}

Box cellsAtLevel(const Box& voxels, int level) {
    return {voxels.min >> level, ((voxels.max - 1) >> level) + 1};
}

} // namespace

Result<LayerLod> LayerLod::start(const MeshSource& source, const MeshOptions& options, MeshUpdate& update,
                                 Progress& progress) {
    LayerLod detail;
    detail.source_ = source;
    detail.options_ = options;
    detail.rootLevel_ = rootLevelFor(source.volume);
    detail.levels_.resize(detail.rootLevel_ + 1);
    TUFF_CHECK(detail.halve(progress));
    update = detail.emptyUpdate();
    update.reset = update.edited = true;
    detail.quads_ = detail.meshTiles(detail.roots(), update, progress);
    TUFF_CHECK(progress.status());
    return detail;
}

Status LayerLod::halve(const Progress& progress) {
    Volume before = std::exchange(levels_[0], source_.volume);
    for (int level = 1; level <= rootLevel_; ++level) {
        TUFF_TRY(half,
                 downsampled(levels_[level - 1], options_.transparent, {before, levels_[level]}, progress));
        before = std::exchange(levels_[level], half);
    }
    return {};
}

std::vector<LodTile> LayerLod::roots() const {
    std::vector<LodTile> tiles;
    const Box voxels = source_.volume.bounds();
    forEachCell(voxels.empty() ? Box() : cellsAtLevel(voxels, rootLevel_ + LodTile::chunkShift + 4),
                [&](Int3 place) { tiles.push_back({rootLevel_, place}); });
    return tiles;
}

std::size_t LayerLod::mesh(int level, std::span<const ChunkId> chunks, MeshUpdate& update,
                           Progress& progress) const {
    std::size_t quads = 0;
    for (ChunkMesh& made :
         meshChunks(level == 0 ? source_.volume : levels_[level], chunks, options_, progress)) {
        if (level > 0 && !progress.cancelled()) {
            addSkirts(source_.volume, levels_[level], level, options_, made);
        }
        quads += made.quads.size();
        update.chunks[level].push_back(std::move(made));
    }
    return quads;
}

std::size_t LayerLod::meshTiles(std::span<const LodTile> tiles, MeshUpdate& update,
                                Progress& progress) const {
    std::vector<ChunkId> chunks;
    for (const LodTile& tile : tiles) {
        if (tile.level == 0) {
            findSurfaceChunks(source_.volume, tile.voxels(), options_, chunks);
            continue;
        }
        // A buried chunk may have a skirt.
        walk(levels_[tile.level].subtreeAt(tile.node()), tile.node(), [&](const Node& node, NodePlace place) {
            if (place.level == 0 && !node.isAir()) {
                chunks.push_back(place.lowestChunk());
            }
            return !node.isAir();
        });
    }
    return chunks.empty() ? 0 : mesh(tiles.front().level, chunks, update, progress);
}

bool LayerLod::canFollow(const MeshSource& next, std::span<const NodePlace> places) const {
    constexpr double mostChunks = 8192;
    double chunks = 0;
    for (const NodePlace& place : places) {
        chunks += std::ldexp(1.0, 3 * place.level);
    }
    // Chunks of two voxel sizes must not show together.
    const int needed = rootLevelFor(next.volume);
    return (next.voxelSize == source_.voxelSize || next.volume == source_.volume) &&
           !source_.volume.empty() && (needed == rootLevel_ || needed + 1 == rootLevel_) &&
           chunks <= mostChunks;
}

Status LayerLod::follow(const MeshSource& next, std::span<const NodePlace> places, const Publish& publish,
                        Progress& progress) {
    const Volume before = std::exchange(source_, next).volume;
    MeshUpdate update;
    const auto remesh = [&](int level, std::vector<ChunkId> chunks) {
        std::erase_if(chunks, [&](ChunkId chunk) { return !isMeshed(LodTile::holding(chunk, level)); });
        std::ranges::sort(chunks);
        chunks.erase(std::ranges::unique(chunks).begin(), chunks.end());
        mesh(level, chunks, update, progress);
    };
    const auto send = [&] {
        update.edited = true;
        update.rootLevel = rootLevel_;
        update.source = source_;
        publish(std::exchange(update, {}));
    };
    remesh(0, findStaleChunks(before, next.volume, places, options_));
    send();
    TUFF_CHECK(halve(progress));
    for (int level = 1; level <= rootLevel_; ++level) {
        std::vector<ChunkId> chunks;
        for (const NodePlace& place : places) {
            forEachCell(chunksOf(cellsAtLevel(place.box(), level).grown(1)),
                        [&](Int3 chunk) { chunks.emplace_back(chunk); });
        }
        remesh(level, std::move(chunks));
    }
    if (!update.chunks.empty()) {
        send();
    }
    return progress.status();
}

bool LayerLod::canRefine(const LodTile& tile) const {
    return tile.level > 0 && isMeshed(tile) && !refined_.contains(tile) &&
           hasSurfaceIn(source_.volume, {tile.voxels().min, tile.level + LodTile::chunkShift}, options_);
}

void LayerLod::forEachRefinable(const std::function<void(const LodTile&)>& visit) const {
    std::ranges::for_each(rootLevel_ > 0 ? roots() : std::vector<LodTile>(), visit);
    for (const auto& [tile, quads] : refined_) {
        for (int i = 0; i < 8 && tile.level > 1; ++i) {
            visit(tile.child(i));
        }
    }
}

std::vector<LodTile> LayerLod::coarsenable() const {
    std::set<LodTile> tiles;
    for (const auto& [tile, quads] : refined_) {
        tiles.insert(tile);
        tiles.erase(tile.parent());
    }
    return {tiles.begin(), tiles.end()};
}

Status LayerLod::refine(const LodTile& tile, MeshUpdate& update, Progress& progress) {
    std::array<LodTile, 8> children;
    for (int i = 0; i < 8; ++i) {
        children[i] = tile.child(i);
    }
    quads_ += refined_[tile] = meshTiles(children, update, progress);
    update.refined.push_back(tile);
    return progress.status();
}

void LayerLod::coarsen(const LodTile& tile, MeshUpdate& update) {
    quads_ -= refined_.extract(tile).mapped();
    update.coarsened.push_back(tile);
}

} // namespace tuff
