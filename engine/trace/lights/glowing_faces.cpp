#include "engine/trace/lights/glowing_faces.hpp"

#include "engine/volume/measure.hpp"

#include <algorithm>
#include <memory>

namespace tuff::trace {

Result<GlowingFaces> GlowingFaces::of(const Volume& volume, const MaterialSet& glowing,
                                      const MaterialSet& clear, const Progress& progress) {
    GlowingFaces faces;
    if (glowing.none() || !hasVoxelIn(volume, volume.bounds(), ~glowing)) {
        return faces;
    }
    const MeshOptions options{.occlusion = false, .transparent = clear};
    std::vector<ChunkId> chunks;
    if (!findSurfaceChunks(volume, volume.bounds(), options, chunks)) {
        return fail("a layer with glowing voxels has too large a surface to be traced");
    }
    std::ranges::sort(chunks);
    const auto glows = [&](Voxel voxel) { return glowing[voxel.material()] && voxel.colour() != Rgb(); };
    const auto mesher = std::make_unique<VolumeMesher>(options);
    for (const ChunkId chunk : chunks) {
        TUFF_CHECK(progress.status());
        VoxelQuads quads;
        if (const Node& node = volume.nodeAt({chunk.origin(), 0});
            node.isUniform() ? glows(node.value()) : std::ranges::any_of(node.values(), glows)) {
            mesher->mesh(volume, chunk, quads);
            std::erase_if(quads, [&](const Quad<Voxel>& quad) { return !glows(quad.voxel); });
        }
        if (!quads.empty()) {
            faces.starts_.push_back(faces.count() + quads.size());
            faces.chunks_.push_back({chunk, {quads.begin(), quads.end()}});
        }
    }
    return faces;
}

std::optional<std::size_t> GlowingFaces::find(Int3 cell, Face face) const {
    const auto chunk = std::ranges::lower_bound(chunks_, ChunkId(chunkOf(cell)), {}, &ChunkMesh::chunk);
    if (chunk == chunks_.end() || chunk->chunk != ChunkId(chunkOf(cell))) {
        return std::nullopt;
    }
    const FaceFrame frame = frameOf(face);
    const auto quad = std::ranges::find_if(chunk->quads, [&](const Quad<Voxel>& own) {
        const Int3 within = (cell & 15) - cellOfIndex(own.shape.cell());
        return own.shape.face() == face && within[frame.axis] == 0 && within[frame.u] >= 0 &&
               within[frame.v] >= 0 && within[frame.u] < own.shape.width() &&
               within[frame.v] < own.shape.height();
    });
    return quad == chunk->quads.end()
               ? std::nullopt
               : std::optional(starts_[chunk - chunks_.begin()] + (quad - chunk->quads.begin()));
}

} // namespace tuff::trace
