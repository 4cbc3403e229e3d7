#pragma once

#include "engine/sprite/raster.hpp"
#include "engine/sprite/shapes/deferred_volume.hpp"

namespace tuff {

/// Stands a column on each solid pixel of a map that is seen from above, as a slice is. Black is one voxel
/// tall and white `height`. `brightness` runs to 65,535. A colour map of any size is stretched over the
/// ground; where it is missing or transparent, the colour goes by height.
DeferredVolume raiseHeightmap(const Cutout& ground, const Raster<std::uint16_t>& brightness, int height,
                              const Cutout& colourMap);

} // namespace tuff
