#pragma once

#include "engine/core/progress.hpp"
#include "engine/voxelize/snapped_mesh.hpp"

namespace tuff {

struct ThinCell {
    Int3 cell{0};
    Voxel voxel;
    std::uint32_t object = 0;
};

/// The wires, spokes and specks that slipped between the rays of `volume`. Fails only when cancelled.
Result<std::vector<ThinCell>> findThinParts(const Volume& volume, const SnappedMesh& mesh,
                                            Progress& progress);

} // namespace tuff
