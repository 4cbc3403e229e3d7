#pragma once

#include "engine/sprite/hints/hint.hpp"
#include "engine/sprite/raster.hpp"

namespace tuff {

/// The solid pixels of a row from `start` up to, but not including, `end`.
struct PixelRun {
    std::int16_t start = 0;
    std::int16_t end = 0;

    int width() const { return end - start; }
};

/// The run that each solid pixel is in.
Raster<PixelRun> runsOf(const Cutout& cutout);

/// How many voxels deep a hint makes each pixel: at least 1 where it is solid, and 0 elsewhere.
/// `depth` is at least 1.
Raster<int> thicknessOf(const Cutout& cutout, Hint hint, int depth, int seed);

std::uint64_t voxelCountOf(const Raster<int>& thickness);

/// The diameter of the largest disc that fits a drawing which has a solid pixel.
double bodyWidthOf(const Cutout& cutout);

/// The depth that suits a drawing which has a solid pixel. It goes by the width of the drawing's body, so a
/// long blade is thin.
int usualDepth(const Cutout& cutout, Hint hint, Bulk bulk);

} // namespace tuff
