#pragma once

#include "engine/document/layer.hpp"
#include "engine/mesh/detail/detail_tile.hpp"
#include "engine/mesh/volume_mesher.hpp"

namespace tuff {

/// What meshes are made from.
struct MeshSource {
    Volume volume;
    Length voxelSize = defaultVoxelSize;

    bool operator==(const MeshSource&) const = default;
};

/// News for whoever keeps a layer's meshes. Apply updates in order.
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
    /// By level, in whose cells they are. Each replaces that chunk's mesh, and an empty one removes it.
    std::map<int, std::vector<ChunkMesh>> chunks;
    std::vector<DetailTile> refined;
    /// Drop their children, last of all.
    std::vector<DetailTile> coarsened;
    /// The document may have moved on since. Empty for a layer that is gone.
    MeshSource source;
};

} // namespace tuff
