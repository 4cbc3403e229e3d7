#pragma once

#include "engine/formats/node_scene.hpp"
#include "engine/formats/voxedit/voxedit.hpp"

namespace tuff::voxedit {

/// Reads a count and that many keys of whole poses, as rigs up to version 3 and clips up to version 2 have
/// them. `rigVersion` is 3 for a clip.
std::vector<NodeKey<PivotPose>> readPoseKeys(ByteReader& reader, int rigVersion);

/// Reads a .vxa file for a rig with these nodes, whose models have these middles. Safe on untrusted bytes.
Result<SceneClip> parseClip(ByteView file, const std::vector<SceneNode>& nodes,
                            const std::vector<Real3>& middles);

} // namespace tuff::voxedit
