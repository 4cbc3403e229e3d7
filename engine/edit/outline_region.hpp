#pragma once

#include "engine/document/palette.hpp"
#include "engine/volume/selection.hpp"

#include <glm/mat4x4.hpp>

namespace tuff {

/// A closed line drawn on a picture of a grid.
struct Outline {
    /// Takes a point of the grid to (x, y, z, w), which shows at (x / w, y / w) if w is positive.
    /// Towards the eye, z / w falls.
    glm::dmat4 projection{1};
    std::vector<glm::dvec2> corners;
};

/// The voxels whose centres show inside an outline, by the even-odd rule. Unless `through`, only those
/// with a face whose middle can be seen. A `transparent` voxel hides only other transparent ones.
Result<Selection> cellsInOutline(const Volume& volume, const Outline& outline, bool through,
                                 Progress& progress, const MaterialSet& transparent = {});

} // namespace tuff
