#pragma once

#include "engine/document/palette.hpp"
#include "engine/image/image.hpp"

namespace tuff {

/// A square picture of a ball of that material before a chequered wall, lit much as the views light voxels.
Image materialBall(Rgb colour, const Surface& surface, int pixels);

} // namespace tuff
