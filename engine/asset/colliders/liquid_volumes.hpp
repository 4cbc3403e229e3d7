#pragma once

#include "engine/asset/shape.hpp"

#include <string>
#include <vector>

namespace tuff {

/// The space that one liquid takes up in a mesh.
struct LiquidVolume {
    std::string name;
    /// Each takes the cube of edge 1 around the origin to a box.
    std::vector<AffineMap> boxes;
};

/// A volume for each name that the liquids among the voxels have. Its boxes may reach into solid voxels,
/// where no player can be, which lets one box hold a whole lake.
Result<std::vector<LiquidVolume>> liquidVolumesOf(const Volume& voxels, const Palette& palette,
                                                  const GridToMesh& toMesh, Progress& progress);

} // namespace tuff
