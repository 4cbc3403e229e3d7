#pragma once

#include "engine/asset/asset.hpp"

#include <glm/gtc/quaternion.hpp>

#include <vector>

// FBX blends Euler angles in a straight line, where an asset's curves blend rotations along the shortest arc.

namespace tuff::fbx {

struct CurveKey {
    /// In seconds.
    double time = 0;
    Real3 value{0};
};

/// The degrees about X, then Y, then Z that give a rotation and lie nearest to some others.
Real3 xyzAnglesNear(const glm::dquat& rotation, Real3 others);

/// Keys that follow a curve when they are blended linearly. A rotation becomes angles that start near `rest`.
std::vector<CurveKey> linearKeysOf(const NodeCurve& curve, NodeProperty property, Real3 rest);

} // namespace tuff::fbx
