#pragma once

#include "engine/asset/mesh_maker.hpp"
#include "engine/core/affine_map.hpp"

namespace tuff {

/// Some finished meshes, and where they go in a joined one.
struct PlacedTile {
    TileMeshes meshes;
    AffineMap toJoined;
};

/// Replaces all of an asset's meshes by one for each level of detail that holds every tile's transformed
/// triangles, and by their colliders. Fails if that is more than `options` allow.
Result<TileMeshes> joinMeshes(Asset& asset, const std::vector<PlacedTile>& tiles, const AssetOptions& options,
                              const Progress& progress);

} // namespace tuff
