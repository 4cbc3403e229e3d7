#pragma once

#include "engine/volume/volume.hpp"

namespace tuff {

/// Sets every cell of `box`. The work is shared between equal nodes that the box cuts alike, so filling
/// empty space takes time in the logarithm of the box's edge.
Volume filled(const Volume& volume, const Box& box, Voxel value);

/// Keeps only the cells inside `box`.
Volume cropped(const Volume& volume, const Box& box);

} // namespace tuff
