#pragma once

#include "engine/asset/asset.hpp"

namespace tuff {

/// Engines take only a translation, a rotation and a scale for a node. A node that has left its parents may
/// need a shear too, so this puts a new node around each such one, and shares the matrix between the two.
void splitShearedNodes(std::vector<AssetNode>& nodes, const glm::dmat3& parent = glm::dmat3(1));

} // namespace tuff
