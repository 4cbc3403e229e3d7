#pragma once

#include "engine/sprite/raster.hpp"

// The dark line, one pixel wide, that many sprites have around them.
namespace tuff {

bool hasOutline(const Cutout& cutout);

/// Gives each dark pixel of the rim the colour from just inside it, where there is one.
Cutout withoutOutline(const Cutout& cutout);

} // namespace tuff
