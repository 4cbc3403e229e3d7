#pragma once

#include "engine/core/affine_map.hpp"
#include "engine/core/progress.hpp"
#include "engine/document/palette.hpp"
#include "engine/volume/volume.hpp"

#include <functional>
#include <optional>

namespace tuff {

/// A continuous map of a grid onto itself, with its inverse. Any thread may call both.
struct Warp {
    std::function<Real3(Real3)> forward;
    std::function<Real3(Real3)> backward;
    /// `backward` is affine on each line along this axis, so the ends of a row give all of it.
    std::optional<int> straightAxis;

    static Warp of(const AffineMap& motion);
    /// The same warp for another grid, which `toOwn` takes to this one's.
    Warp inGrid(const AffineMap& toOwn) const;
};

/// Moves a volume by a warp, on all cores. Each cell takes the voxel under its centre, and three rules mend
/// what that would lose: a wall that parted two spaces still parts them, a rod stays in one piece, and a cell
/// on the surface takes a voxel of the surface, also behind `transparent` materials.
/// Fails if the result would be too large.
Result<Volume> warped(const Volume& volume, const Warp& warp, const MaterialSet& transparent,
                      Progress& progress);

} // namespace tuff
