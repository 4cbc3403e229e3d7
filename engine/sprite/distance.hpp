#pragma once

#include "engine/sprite/plane.hpp"

namespace tuff {

/// From each solid pixel's centre to the nearest centre of an empty one, squared. Outside is empty.
Plane<int> squaredDistanceToOutline(const Cutout& cutout);

/// Puts on each pixel the largest ball that fits the outline. Gives the squared height of them all.
Plane<int> squaredHeightOfBalls(const Plane<int>& squaredRadii);

} // namespace tuff
