#pragma once

#include "engine/core/progress.hpp"
#include "engine/mesh/mesher.hpp"
#include "engine/volume/volume.hpp"

namespace tuff {

struct ColouredMesh {
    MeshBuffer buffer;
    /// One for each vertex.
    std::vector<Rgb> colours;
};

/// The greedy mesher over a whole volume, on all cores. It fails early if the mesh would be too large.
Result<ColouredMesh> meshOf(const Volume& volume, const MeshOptions& options = {},
                            Progress* progress = nullptr);

} // namespace tuff
