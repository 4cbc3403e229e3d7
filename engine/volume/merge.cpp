#include "engine/volume/merge.hpp"

#include "engine/core/parallel.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/transform.hpp"
#include "engine/volume/volume_writer.hpp"

#include <map>
#include <ranges>
#include <vector>

namespace tuff {
namespace {

/// An instance that spans more chunks is moved as a tree, which is quick for what is uniform or repeats.
constexpr int mostChunksStamped = 125;
/// This bounds the memory of a batch.
constexpr std::size_t mostInstancesInBatch = 8192;

Box cellsOf(const VolumeInstance& instance) {
    return instance.transform.box(instance.volume.bounds()).clipped(Box::everything());
}

bool isSmall(const VolumeInstance& instance) {
    return instance.volume.empty() || chunksOf(cellsOf(instance)).cellCount() <= mostChunksStamped;
}

Node stampedChunk(ChunkId chunk, const std::vector<const VolumeInstance*>& instances) {
    Chunk<Voxel> voxels;
    Chunk<Voxel> read;
    for (const VolumeInstance* instance : std::views::reverse(instances)) {
        const GridTransform& transform = instance->transform;
        const Box source =
            transform.inverse().box(cellsOf(*instance).clipped(NodePlace{chunk.origin(), 0}.box()));
        instance->volume.read(source,
                              std::span(read.values).first(static_cast<std::size_t>(source.cellCount())));
        int next = 0;
        forEachCell(source, [&](Int3 cell) {
            if (const Voxel voxel = read[next++]; voxel.solid()) {
                voxels[transform.cell(cell)] = voxel;
            }
        });
    }
    return Node::chunk(voxels);
}

/// Packs each chunk once, however many small instances meet in it.
Volume stampedTogether(std::span<const VolumeInstance> instances) {
    std::map<ChunkId, std::vector<const VolumeInstance*>> byChunk;
    for (const VolumeInstance& instance : instances) {
        if (!instance.volume.empty() && !cellsOf(instance).empty()) {
            forEachCell(chunksOf(cellsOf(instance)),
                        [&](Int3 chunk) { byChunk[ChunkId(chunk)].push_back(&instance); });
        }
    }
    const std::vector<std::pair<ChunkId, std::vector<const VolumeInstance*>>> chunks(
        std::move_iterator(byChunk.begin()), std::move_iterator(byChunk.end()));
    std::vector<Node> nodes(chunks.size());
    parallelFor(chunks.size(),
                [&](std::size_t i) { nodes[i] = stampedChunk(chunks[i].first, chunks[i].second); });
    VolumeWriter writer;
    for (std::size_t i = 0; i < chunks.size(); ++i) {
        writer.setNode({chunks[i].first.origin(), 0}, std::move(nodes[i]));
    }
    return writer.commit();
}

} // namespace

Result<Volume> overlayAll(std::span<const VolumeInstance> instances, Progress& progress) {
    progress.start("Merging layers", instances.size());
    Volume merged;
    while (!instances.empty()) {
        const std::span next = instances.first(std::min(instances.size(), mostInstancesInBatch));
        const auto count = std::max<std::size_t>(std::ranges::find_if_not(next, isSmall) - next.begin(), 1);
        TUFF_TRY(batch, count == 1 ? transformed(next.front().volume, next.front().transform, progress)
                                   : stampedTogether(next.first(count)));
        TUFF_TRY(both, overlay(merged, batch, progress));
        merged = both;
        progress.advance(count);
        instances = instances.subspan(count);
    }
    return merged;
}

} // namespace tuff
