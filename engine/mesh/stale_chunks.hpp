#pragma once

#include "engine/mesh/volume_mesher.hpp"

namespace tuff {

/// The chunks whose meshes may differ between two volumes that are equal outside `places`: the changed
/// ones, and the neighbours that a change touches. Some may be listed twice.
std::vector<ChunkId> findStaleChunks(const Volume& before, const Volume& after,
                                     std::span<const NodePlace> places, const MeshOptions& options);

} // namespace tuff
