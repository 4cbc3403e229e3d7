#pragma once

#include "engine/core/affine_map.hpp"
#include "engine/core/progress.hpp"
#include "engine/volume/volume.hpp"

namespace tuff {

/// The cells that the image of a box touches, cut off just beyond the coordinate limit.
Box boxAroundImage(const Box& box, const AffineMap& map);

/// Takes a volume through any invertible map of cells. Air that was sealed stays sealed, voxels that touched
/// stay connected, and every cell with an open face takes a voxel that had one. A thick body keeps its size.
/// It runs on all cores, and fails if the result is out of range or there is too much to visit.
Result<Volume> resampledWatertight(const Volume& source, const AffineMap& toTarget, Progress& progress);

} // namespace tuff
