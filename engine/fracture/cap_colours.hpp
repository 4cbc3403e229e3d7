#pragma once

#include "engine/fracture/geometry.hpp"
#include "engine/volume/volume.hpp"

namespace tuff {

struct CapPatch {
    Polygon polygon;
    Voxel voxel;
};

/// Appends the parts of a cap that each show one of the voxels behind it. The cap lies within solid voxels.
void addPatchesOf(const Polygon& cap, const Volume& volume, std::vector<CapPatch>& patches);

} // namespace tuff
