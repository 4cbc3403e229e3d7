#pragma once

#include "engine/asset/colliders/liquid_volumes.hpp"
#include "engine/asset/conventions.hpp"

namespace tuff {

/// The node of a trigger volume, for a liquid in the mesh of `owner`.
AssetNode triggerNodeOf(const LiquidVolume& liquid, const std::string& name, const AssetNode& owner,
                        const Conventions& conventions);

/// Makes the finished colliders of an asset what its program needs: shapes of common bodies, or meshes that
/// do not show. `voxelEdge` is that of the finest voxels. Fails if there are too many for one file.
Status adaptColliders(Asset& asset, MaterialBaker& baker, double voxelEdge);

} // namespace tuff
