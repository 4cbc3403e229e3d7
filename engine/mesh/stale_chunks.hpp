#pragma once

#include "tuff/mesh/volume_mesher.hpp"

#include <optional>

namespace tuff {

/// The chunks whose meshes may differ between two volumes that are equal outside `places`: the changed
/// ones, and the neighbours that a change touches. Sorted; nothing if there are too many to list.
std::optional<std::vector<ChunkId>> findStaleChunks(const Volume& before, const Volume& after,
                                                    std::span<const NodePlace> places,
                                                    const MeshOptions& options);

} // namespace tuff
