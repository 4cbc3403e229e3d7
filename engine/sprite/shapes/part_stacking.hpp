#pragma once

#include "engine/sprite/raster.hpp"

#include <span>

namespace tuff {

/// How far along +Z each part of a layered picture must move, so that the front view shows them in their
/// order. The parts are given by their thicknesses, top first, on one canvas. The bulkiest stays in the
/// middle.
std::vector<int> stackParts(std::span<const Raster<int>> thicknesses);

} // namespace tuff
