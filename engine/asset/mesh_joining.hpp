#pragma once

#include "engine/asset/mesh_maker.hpp"
#include "engine/core/affine_map.hpp"

namespace tuff {

struct JoinedPiece {
    const AssetMesh* mesh = nullptr;
    AffineMap toJoined;
    /// The joint that its vertices follow, if the joined mesh is skinned.
    std::optional<std::uint16_t> joint;
};

/// Adds meshes to an asset that are made of other ones, which must not be among the asset's own.
class MeshJoiner {
public:
    MeshJoiner(Asset& asset, const AssetOptions& options, const Progress& progress)
        : asset_(asset), options_(options), progress_(progress) {}

    /// Returns the number of the new mesh. Fails if all of them are more than the options allow.
    Result<int> add(const std::vector<JoinedPiece>& pieces, bool visible);

private:
    Asset& asset_;
    const AssetOptions& options_;
    const Progress& progress_;
    std::uint64_t vertexCount_ = 0;
};

/// The finished meshes of a layer, and where they go in a joined one.
struct PlacedMeshes {
    LayerMeshes meshes;
    AffineMap toJoined;
};

/// Replaces all of an asset's meshes by one for each level of detail that holds every layer's transformed
/// triangles, and by their colliders. The result has one tile. Fails if that is more than `options` allow.
Result<LayerMeshes> joinMeshes(Asset& asset, const std::vector<PlacedMeshes>& layers,
                               const AssetOptions& options, const Progress& progress);

} // namespace tuff
