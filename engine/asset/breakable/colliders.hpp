#pragma once

#include "engine/asset/breakable/options.hpp"
#include "engine/asset/material_baker.hpp"
#include "engine/fracture/cutting.hpp"

namespace tuff {

struct ColliderRequest {
    const Fracture& fracture;
    /// The voxels of each leaf, if the pieces are blocky.
    const std::vector<Volume>& volumes;
    PieceCollider kind = PieceCollider::Cells;
    /// The edge of a voxel, in metres.
    double edge = 1;
};

/// Puts convex colliders below the node of each piece.
Status addColliders(const ColliderRequest& request, MaterialBaker& baker, Asset& asset, Progress& progress);

} // namespace tuff
