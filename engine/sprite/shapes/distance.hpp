#pragma once

#include "engine/sprite/raster.hpp"

namespace tuff {

/// The Euclidean distance transform: the squared distance from each solid pixel's centre to the nearest
/// centre of an empty one. Outside is empty.
Raster<int> squaredDistanceToEdge(const Cutout& cutout);

/// Centres on each pixel the largest sphere that fits the silhouette, and gives the squared height of their
/// union.
Raster<int> squaredHeightOfBalls(const Raster<int>& squaredRadii);

} // namespace tuff
