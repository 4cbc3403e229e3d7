#include "engine/api/meshing.hpp"

#include "engine/api/watched.hpp"
#include "engine/mesh/volume_mesher.hpp"

namespace tuff {

Result<ColouredMesh> meshOf(const Volume& volume, const MeshOptions& options, Progress* progress) {
    return watched(progress, [&](Progress& watcher) -> Result<ColouredMesh> {
        TUFF_TRY(chunks, meshVolume(volume, options, watcher));
        ColouredMesh mesh;
        for (const ChunkMesh& chunk : chunks) {
            TUFF_CHECK(watcher.status());
            for (const Quad<Voxel>& quad : chunk.quads) {
                mesh.buffer.addQuad(quad.shape, quad.voxel.material(), {}, chunk.chunk.origin());
                mesh.colours.resize(mesh.buffer.vertexCount(), quad.voxel.colour());
            }
        }
        return mesh;
    });
}

} // namespace tuff
