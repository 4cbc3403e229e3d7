#pragma once

#include "engine/core/progress.hpp"
#include "engine/volume/volume.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <bitset>

// These run on all cores, and fail if there is too much to visit.
namespace tuff {

/// Takes the point p to matrix * p + offset.
struct AffineMap {
    glm::dmat3 matrix{1};
    Real3 offset{0};

    Real3 operator()(Real3 point) const { return matrix * point + offset; }
    /// The map that applies `inner` first.
    AffineMap after(const AffineMap& inner) const { return {matrix * inner.matrix, (*this)(inner.offset)}; }
    AffineMap inverse() const { return {glm::inverse(matrix), -(glm::inverse(matrix) * offset)}; }
};

/// Gives each cell of `cells` the voxel that `toSource` takes its centre into. The map must not shrink the
/// source by much, and the cells must lie around where it puts the source.
Result<Volume> resampled(const Volume& source, const Box& cells, const AffineMap& toSource,
                         Progress& progress);

/// Shrinks a volume: the point p of `cells` stands for p * step + offset of the source, and no step is
/// below 1. A cell is solid if it holds the centre of any voxel, so thin walls stay. It takes the value that
/// most of those voxels' open faces have, so the surface keeps its colours. So does a surface that shows
/// through one of the `transparent` materials.
Result<Volume> reduced(const Volume& source, const Box& cells, Real3 step, Real3 offset, Progress& progress,
                       const std::bitset<256>& transparent = {});

} // namespace tuff
