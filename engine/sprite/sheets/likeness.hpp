#pragma once

#include "engine/sprite/raster.hpp"

namespace tuff {

/// How unlike two pixels are, from 0 to 1. Only one of them being solid is 1.
double mismatchOf(Voxel a, Voxel b);

/// The mean of that over the pixels that either drawing has, or 1 if there are none.
double meanMismatchOf(const Cutout& a, const Cutout& b);
/// Whether two drawings have about as much of each colour, wherever that is.
bool haveLikeColours(const Cutout& a, const Cutout& b);

} // namespace tuff
