#pragma once

#include "engine/asset/breakable/options.hpp"
#include "engine/asset/shape.hpp"
#include "engine/fracture/cutting.hpp"

namespace tuff {

/// The skin and the caps of sharply cut pieces. It fills the first meshes, one for each leaf, and adds the
/// charts that it needs. The fracture must outlive it.
Result<std::unique_ptr<MeshShape>> makeShardShape(const Volume& volume, const Fracture& fracture,
                                                  const BreakableOptions& options, double edge,
                                                  MaterialBaker& baker, Progress& progress);

} // namespace tuff
