#include "engine/mesh/stale_chunks.hpp"

#include "engine/volume/diff.hpp"

#include <functional>

namespace tuff {
namespace {

/// The cells of a changed chunk that neighbours can notice. A new colour alone is not noticed.
Box reshapedCells(const Node& before, const Node& after, const MeshOptions& options) {
    if (options.transparent.any() && (surfacesOf(before, options) | surfacesOf(after, options)).count() > 1) {
        return {Int3(0), Int3(chunkEdge)};
    }
    return combineMasks(before.occupancy(), after.occupancy(), std::bit_xor()).bounds();
}

} // namespace

std::vector<ChunkId> findStaleChunks(const Volume& before, const Volume& after,
                                     std::span<const NodePlace> places, const MeshOptions& options) {
    std::vector<ChunkId> stale;
    const auto visit = [&](const Node& was, const Node& is, NodePlace place) {
        if (was.isBranch() && is.isBranch()) {
            return true;
        }
        if (place.level > 0) {
            const Box changed =
                was.bounds(place.level).joined(is.bounds(place.level)).moved(place.origin).grown(1);
            findSurfaceChunks(before, changed, options, stale);
            findSurfaceChunks(after, changed, options, stale);
            return false;
        }
        stale.push_back(place.lowestChunk());
        if (const Box reshaped = reshapedCells(was, is, options); !reshaped.empty()) {
            forEachCell(chunksOf(reshaped.moved(place.origin).grown(1)), [&](Int3 chunk) {
                if (!after.nodeAt(NodePlace::ofChunk(chunk)).isAir()) {
                    stale.emplace_back(chunk);
                }
            });
        }
        return false;
    };
    for (const NodePlace& place : places) {
        walkDifferences(before.subtreeAt(place), after.subtreeAt(place), place, visit);
    }
    return stale;
}

} // namespace tuff
