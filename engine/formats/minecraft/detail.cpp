#include "engine/blocks/block_shapes.hpp"
#include "engine/blocks/indexed_blocks.hpp"
#include "engine/formats/minecraft/build_reader.hpp"
#include "engine/volume/per_cell.hpp"

namespace tuff::minecraft {
namespace {

/// The voxels of one block, x fastest.
using BlockPattern = std::vector<Voxel>;

BlockPattern patternOf(const BlockState& state, int detail, BlockVoxels& materials) {
    BlockPattern pattern(std::size_t{1} * detail * detail * detail);
    for (const ShapePart& part : shapeOfBlock(state, detail)) {
        const Voxel voxel(materials.materialOf(part.material), part.colour);
        forEachCell(part.cells.clipped({Int3(0), Int3(detail)}),
                    [&](Int3 cell) { pattern[cell.x + detail * (cell.y + detail * cell.z)] = voxel; });
    }
    return pattern;
}

/// The chunks of the result that may hold anything.
Result<std::vector<ChunkId>> chunksInDetail(const Volume& blocks, int detail) {
    TUFF_TRY(coarse, listChunks(blocks));
    std::vector<ChunkId> chunks;
    for (const ChunkId chunk : coarse) {
        const Box own = blocks.nodeAt({chunk.origin(), 0}).bounds(0).moved(chunk.origin());
        const Box fine{own.min * detail, own.max * detail};
        if (chunks.size() > mostChunksOfWork || !Box::everything().contains(fine)) {
            return fail("the build is too large for {} voxels a block; choose a lower <detail>", detail);
        }
        forEachCell(chunksOf(fine), [&](Int3 one) { chunks.emplace_back(one); });
    }
    return chunks;
}

Result<Volume> volumeInDetail(const IndexedBlocks& blocks, int detail, BlockVoxels& materials,
                              Progress& progress) {
    TUFF_TRY(chunks, chunksInDetail(blocks.cells, detail));
    std::vector<BlockPattern> patterns;
    patterns.reserve(blocks.entries.size());
    for (const IndexedBlocks::Entry& entry : blocks.entries) {
        patterns.push_back(patternOf(entry.state, detail, materials));
    }
    const auto make = [&](ChunkId chunk) {
        Chunk<Voxel> voxels;
        forEachCell({Int3(0), Int3(chunkEdge / detail)}, [&](Int3 block) {
            const Voxel index = blocks.cells.at(chunk.origin() / detail + block);
            for (int row = 0; index.solid() && row < detail * detail; ++row) {
                std::copy_n(patterns[IndexedBlocks::indexOf(index)].begin() + std::ptrdiff_t{row} * detail,
                            detail, &voxels[block * detail + Int3(0, row % detail, row / detail)]);
            }
        });
        return Node::chunk(voxels);
    };
    return rebuildChunks({}, chunks, make, progress);
}

} // namespace

Result<Document> inDetail(const Document& blocks, int detail, Warnings& warnings, Progress& progress) {
    Document document{.nextLayerId = blocks.nextLayerId};
    BlockVoxels materials(document, warnings);
    for (const Shared<Layer>& layer : blocks.layers) {
        TUFF_TRY(indexed, indexBlocks(layer->asVolume()->volume, blocks.palette->blocks, progress));
        TUFF_TRY(java, inJavaEdition(std::move(indexed), progress));
        TUFF_TRY(volume, volumeInDetail(java, detail, materials, progress));
        document.layers.emplace_back(Layer{.id = layer->id,
                                           .name = layer->name,
                                           .content = VolumeContent{volume},
                                           .voxelSize = {blockSize.micrometres / detail},
                                           .transform = {.offset = layer->transform.offset * detail}});
    }
    return document;
}

} // namespace tuff::minecraft
