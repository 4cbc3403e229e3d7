#pragma once

#include "engine/voxelize/snapped_mesh.hpp"

namespace tuff {

/// Adds the wires, spokes and specks that slip between the rays. Fails only when cancelled.
Result<Volume> withThinParts(const Volume& volume, const SnappedMesh& mesh, Progress& progress);

} // namespace tuff
