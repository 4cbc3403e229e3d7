#pragma once

#include "engine/document/palette.hpp"
#include "engine/mesh/mesh_buffer.hpp"

#include <concepts>

namespace tuff {

/// What a mesher needs of a voxel. Faces merge only where voxels compare equal.
template <class V>
concept MeshableVoxel = std::regular<V> && requires(const V voxel) {
    { voxel.solid() } -> std::same_as<bool>;
    { voxel.material() } -> std::unsigned_integral;
};

/// A chunk with a border of one cell from its 26 neighbours: cells -1 to 16 on each axis.
template <MeshableVoxel V>
struct PaddedChunk {
    static constexpr int edge = chunkEdge + 2;

    std::array<V, std::size_t{edge} * edge * edge> values{};

    V& operator[](Int3 cell) { return values[indexOf(cell)]; }
    const V& operator[](Int3 cell) const { return values[indexOf(cell)]; }
    static int indexOf(Int3 cell) { return cell.x + 1 + edge * (cell.y + 1 + edge * (cell.z + 1)); }
};

/// Solid cells form closed surfaces: one for all that is opaque, and one for each transparent material.
/// A face lies between a cell of a surface and any cell outside it, and only that surface occludes it.
using SurfaceId = MaterialId;
inline constexpr SurfaceId opaqueSurface = 0;

struct MeshOptions {
    bool occlusion = true;
    MaterialSet transparent;

    template <MeshableVoxel V>
    SurfaceId surfaceOf(const V& solid) const {
        const std::size_t material = solid.material();
        return material < transparent.size() && transparent[material] ? static_cast<SurfaceId>(material)
                                                                      : opaqueSurface;
    }
    template <MeshableVoxel V>
    bool inSurface(const V& voxel, SurfaceId surface) const {
        return voxel.solid() && surfaceOf(voxel) == surface;
    }

    bool operator==(const MeshOptions&) const = default;
};

/// Maps a padded chunk of cells at some level of detail to a mesh, bit for bit the same each time.
template <class M, class V>
concept Mesher = MeshableVoxel<V> && requires(M mesher, const PaddedChunk<V>& chunk, Lod lod) {
    { mesher.mesh(chunk, lod) } -> std::same_as<MeshBuffer>;
};

template <MeshableVoxel V>
MeshBuffer toMeshBuffer(const std::vector<Quad<V>>& quads, Lod lod) {
    MeshBuffer mesh;
    for (const Quad<V>& quad : quads) {
        mesh.addQuad(quad.shape, quad.voxel.material(), lod);
    }
    return mesh;
}

} // namespace tuff
