#pragma once

#include "engine/image/image.hpp"
#include "engine/sprite/raster.hpp"
#include "engine/sprite/shapes/deferred_volume.hpp"

// A slice is one level of a model as seen from above, with the model's front at the bottom of the picture.
namespace tuff {

/// The PNG note that gives the size of each slice, such as "3x5".
inline constexpr const char* sliceSizeNote = "Tuff slice size";

/// Slices of one size, the lowest first. The model starts at (0, 0, 0).
DeferredVolume stackSlices(std::vector<Cutout> slices);

/// The slices of a volume's bounding box in reading order, the lowest first. Fails if that is too large.
Result<Image> drawSlices(const Volume& volume, Progress& progress);

} // namespace tuff
