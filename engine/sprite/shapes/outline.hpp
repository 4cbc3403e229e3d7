#pragma once

#include "engine/sprite/raster.hpp"

// The dark line, one pixel wide, that many sprites have around them.
namespace tuff {

bool hasOutline(const Cutout& cutout);

/// Gives each dark pixel of the rim the colour from just inside it, where that is clearly lighter.
Cutout withoutOutline(const Cutout& cutout);

/// Goes further, for a round shape, on which any rest of the line shows as a seam: the line's corners go too,
/// and so does the line beside dark colours.
Cutout withoutSeam(const Cutout& cutout);

} // namespace tuff
