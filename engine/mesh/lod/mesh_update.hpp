#pragma once

#include "engine/document/layer.hpp"
#include "engine/mesh/lod/lod_tile.hpp"
#include "engine/mesh/volume_mesher.hpp"

namespace tuff {

/// What meshes are made from.
struct MeshSource {
    Volume volume;
    Length voxelSize = defaultVoxelSize;

    bool operator==(const MeshSource&) const = default;
};

/// A change to a layer's meshes, for whoever keeps them. Apply updates in order.
///
/// The meshes form a tree. All tiles of the root level are there, and all children of a tile that is refined.
/// Such a tile that has no meshes is empty.
struct MeshUpdate {
    LayerId layer = LayerId::None;
    /// Drop all of the layer's meshes first.
    bool reset = false;
    /// The voxels have changed, and not only their detail.
    bool edited = false;
    int rootLevel = 0;
    /// New chunk meshes by level, in that level's cells. Each replaces that chunk's mesh, and an empty one
    /// removes it.
    std::map<int, std::vector<ChunkMesh>> chunks;
    std::vector<LodTile> refined;
    /// Drop their children, last of all.
    std::vector<LodTile> coarsened;
    /// The document may have moved on since. Empty for a layer that is gone.
    MeshSource source;
};

} // namespace tuff
