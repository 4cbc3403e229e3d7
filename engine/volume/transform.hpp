#pragma once

#include "engine/core/grid_transform.hpp"
#include "engine/core/progress.hpp"
#include "engine/volume/volume.hpp"

namespace tuff {

/// Turns, mirrors and moves a volume. Equal subtrees are worked out once. Cells that land beyond the
/// coordinate limit are dropped. Fails only when cancelled.
Result<Volume> transformed(const Volume& volume, const GridTransform& transform, const Progress& progress);

/// Moves a volume so that its bounding box starts at (0, 0, 0). Fails if it does not fit there.
Result<Volume> movedToOrigin(const Volume& volume, const Progress& progress);

} // namespace tuff
