#pragma once

#include "engine/sprite/raster.hpp"

// The dark line that many sprites have around them.
namespace tuff {

/// Whether there is one of a single pixel.
bool hasOutline(const Cutout& cutout);
bool hasThickOutline(const Cutout& cutout);

/// Gives each dark pixel of the rim the colour from just inside it, where that is clearly lighter.
Cutout withoutOutline(const Cutout& cutout);

/// Goes further, for a round shape, on which any rest of the line shows as a seam: the line's corners go too,
/// and so does a line that is thick, soft or beside dark colours.
Cutout withoutSeam(const Cutout& cutout);

} // namespace tuff
