#include "engine/volume/per_cell.hpp"

#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/volume/measure.hpp"
#include "engine/volume/volume_writer.hpp"

namespace tuff {

Status checkChunksOfWork(double chunks) {
    if (chunks > mostChunksOfWork) {
        return fail(
            "this would go through more than {} cells one by one; choose a smaller part, or ask for a "
            "smaller result",
            groupDigits(mostChunksOfWork * chunkCells));
    }
    return {};
}

Result<std::vector<ChunkId>> listChunks(const Volume& volume) {
    TUFF_CHECK(checkChunksOfWork(countOccupiedChunks(volume)));
    std::vector<ChunkId> chunks;
    walk(volume, [&](const Node& node, NodePlace place) {
        if (!node.isAir() && place.level == 0) {
            chunks.push_back(place.lowestChunk());
        }
        return !node.isAir();
    });
    std::ranges::sort(chunks);
    return chunks;
}

Result<Volume> rebuildChunks(const Volume& base, std::span<const ChunkId> chunks,
                             const std::function<Node(ChunkId)>& make, Progress& progress) {
    TUFF_CHECK(checkChunksOfWork(static_cast<double>(chunks.size())));
    std::vector<Node> nodes(chunks.size());
    TUFF_CHECK(
        parallelFor("Editing", chunks.size(), progress, [&](std::size_t i) { nodes[i] = make(chunks[i]); }));
    VolumeWriter writer(base);
    for (std::size_t i = 0; i < chunks.size(); ++i) {
        writer.setNode({chunks[i].origin(), 0}, std::move(nodes[i]));
    }
    return writer.commit();
}

Result<Volume> mapCells(const Volume& volume, const std::function<Voxel(Int3, Voxel)>& function,
                        Progress& progress) {
    TUFF_TRY(chunks, listChunks(volume));
    const auto map = [&](ChunkId chunk) {
        const Node& node = volume.nodeAt({chunk.origin(), 0});
        Chunk<Voxel> voxels;
        node.unpack(voxels);
        node.occupancy().forEach(
            [&](int index) { voxels[index] = function(chunk.origin() + cellOfIndex(index), voxels[index]); });
        return Node::chunk(voxels);
    };
    return rebuildChunks({}, chunks, map, progress);
}

std::optional<Voxel> uniformOver(const Volume& volume, const Box& box) {
    const Voxel first = volume.at(box.min);
    bool uniform = !first.solid() || volume.bounds().contains(box);
    walk(volume, [&](const Node& node, NodePlace place) {
        const Box reach = first.solid() ? place.box() : node.bounds(place.level).moved(place.origin);
        if (!uniform || !reach.overlaps(box)) {
            return false;
        }
        uniform = node.isBranch() || node == Node(first);
        return node.isBranch();
    });
    return uniform ? std::optional(first) : std::nullopt;
}

} // namespace tuff
