#pragma once

#include "engine/document/palette.hpp"
#include "engine/volume/selection.hpp"

#include <glm/mat4x4.hpp>

namespace tuff {

/// A closed polygon in screen space, with the projection of the grid that it was drawn over.
struct Lasso {
    /// Takes a point of the grid to (x, y, z, w), which shows at (x / w, y / w) if w is positive.
    /// Towards the eye, z / w falls.
    glm::dmat4 projection{1};
    std::vector<glm::dvec2> corners;
};

/// The voxels whose centres project inside a lasso, by the even-odd rule. Unless `through`, only those with a
/// face whose middle can be seen. A `transparent` voxel hides only other transparent ones.
Result<Selection> cellsInLasso(const Volume& volume, const Lasso& lasso, bool through, Progress& progress,
                               const MaterialSet& transparent = {});

} // namespace tuff
