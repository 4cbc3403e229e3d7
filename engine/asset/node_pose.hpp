#pragma once

#include "engine/asset/asset.hpp"

#include <glm/gtc/quaternion.hpp>

namespace tuff {

/// A node's place in its parent, as engines take it. A mirror is a negative scale along X.
struct NodePose {
    Real3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    Real3 scale{1};

    /// The map must not shear.
    static NodePose of(const AffineMap& toParent);
    /// The pose that a node has while no clip plays.
    static NodePose atRest(const AssetNode& node, const AffineMap& parent);

    /// The pose that hides the node, by shrinking it into a point of its parent.
    NodePose shrunkTo(Real3 point) const;
    /// A rotation is a quaternion as x, y, z, w. The others have a `w` of 0.
    glm::dvec4 valueOf(NodeProperty property) const;
};

} // namespace tuff
