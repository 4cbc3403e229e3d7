#pragma once

#include "engine/asset/breakable/options.hpp"
#include "engine/asset/looks.hpp"
#include "engine/fracture/cutting.hpp"

namespace tuff {

struct ColliderRequest {
    const Fracture& fracture;
    /// Of each leaf, if the pieces are blocky.
    const std::vector<Volume>& volumes;
    PieceCollider kind = PieceCollider::Cells;
    /// Of a voxel, in metres.
    double edge = 1;
};

/// Puts convex colliders below the node of each piece.
Status addColliders(const ColliderRequest& request, Looks& looks, Asset& asset, Progress& progress);

} // namespace tuff
