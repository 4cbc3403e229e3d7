#pragma once

#include "engine/core/progress.hpp"
#include "engine/mesh/greedy_mesher.hpp"
#include "engine/volume/volume.hpp"

namespace tuff {

using VoxelQuads = std::vector<Quad<Voxel>>;

struct ChunkMesh {
    ChunkId chunk;
    VoxelQuads quads;

    bool operator==(const ChunkMesh&) const = default;
};

/// The greedy mesher, fed straight from a volume's occupancy masks. It unpacks only voxels that have a
/// face, and allocates nothing for a chunk. For one thread.
class VolumeMesher {
public:
    explicit VolumeMesher(const MeshOptions& options)
        : mesher_(options), anyTransparent_(options.transparent.any()) {}

    /// Appends a chunk's quads to `out`, the opaque ones first.
    void mesh(const Volume& volume, ChunkId chunk, VoxelQuads& out);

private:
    using Neighbourhood = std::array<const Node*, 27>;

    void meshSurface(const Neighbourhood& nodes, SurfaceId surface, VoxelQuads& out);
    const ChunkMask& maskOf(const Node& node, SurfaceId surface, ChunkMask& storage) const;

    GreedyMesher<Voxel> mesher_;
    bool anyTransparent_;
    std::array<ChunkMask, 27> surfaceMasks_;
};

/// The surfaces that a chunk or a uniform node has cells of.
MaterialSet surfacesOf(const Node& node, const MeshOptions& options);

/// A conservative test: if it is false, nothing at that place has a face.
bool hasSurfaceIn(const Volume& volume, NodePlace place, const MeshOptions& options);

/// The most chunks of surface that one volume may have and still be meshed.
inline constexpr std::size_t mostSurfaceChunks = std::size_t{1} << 20;

/// Appends the chunks touching `cells` that may have faces, skipping the inside of uniform regions.
/// Returns false, having stopped early, if `out` would grow beyond mostSurfaceChunks.
bool findSurfaceChunks(const Volume& volume, const Box& cells, const MeshOptions& options,
                       std::vector<ChunkId>& out);

/// Meshes the given chunks on all cores. The result is in their order, and includes empty meshes.
std::vector<ChunkMesh> meshChunks(const Volume& volume, std::span<const ChunkId> chunks,
                                  const MeshOptions& options, Progress& progress);

/// The error for a mesh that no file could hold.
Failure tooLargeAMesh();

/// The meshes that are not empty, sorted by chunk id. Fails early if they have too many quads to export.
Result<std::vector<ChunkMesh>> meshVolume(const Volume& volume, const MeshOptions& options,
                                          Progress& progress);

} // namespace tuff
