#pragma once

#include "engine/asset/breakable/options.hpp"
#include "engine/asset/conventions.hpp"
#include "engine/fracture/cutting.hpp"

namespace tuff {

struct ColliderRequest {
    const Fracture& fracture;
    /// The voxels of each leaf, if the pieces are blocky.
    const std::vector<Volume>& volumes;
    PieceCollider kind = PieceCollider::Auto;
    /// The edge of a voxel, in metres.
    double edge = 1;
};

/// Puts convex colliders below the node of each piece. `adaptColliders` must follow.
Status addColliders(const ColliderRequest& request, const Conventions& conventions, Asset& asset,
                    Progress& progress);

} // namespace tuff
