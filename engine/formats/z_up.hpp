#pragma once

#include "engine/core/grid_transform.hpp"

namespace tuff {

/// These convert between Tuff's frame and that of MagicaVoxel, Goxel and STL, where z is up and a model's
/// front faces -y.
inline constexpr GridTransform fromZUp{{.source = {0, 2, 1}, .sign = {1, 1, -1}}};
inline constexpr GridTransform toZUp{{.source = {0, 2, 1}, .sign = {1, -1, 1}}};

} // namespace tuff
