#pragma once

#include "engine/document/world_box.hpp"

#include <vector>

// The size of a layer as something to place among others.

namespace tuff {

/// The box around what a layer shows, in its own grid. A reference counts by its picture.
Box objectBox(const Document& document, LayerId id);

/// The volumes of a layer and its visible children in the world, even if the layer itself is hidden.
std::vector<PlacedVolume> placeObject(const Document& document, LayerId id);

/// The tightest box around some volumes, also turned ones.
WorldBox tightBoundsOf(const std::vector<PlacedVolume>& volumes);
/// The same for a layer and its visible children.
WorldBox objectBounds(const Document& document, LayerId id);
/// The largest dot product of a direction with any point of some volumes' voxels.
double reachAlong(const std::vector<PlacedVolume>& volumes, Real3 direction);

} // namespace tuff
