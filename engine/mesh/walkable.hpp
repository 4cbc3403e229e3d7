#pragma once

#include "engine/core/coords.hpp"
#include "engine/mesh/simplify.hpp"

namespace tuff {

/// Turns a welded smooth mesh of voxels with that edge into a collider of few triangles, whose floors have no
/// ridge that would stop a character's capsule. `up` is a step along an axis. Open borders stay. Fails only
/// when cancelled.
Status simplifyForWalking(BareMesh& mesh, double voxelEdge, Int3 up, Progress& progress);

} // namespace tuff
