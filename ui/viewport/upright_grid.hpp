#pragma once

#include "ui/render/overlay.hpp"

namespace tuff {

/// A side view sees the ground edge-on, so it gets a grid behind the model instead. Other views get nothing.
void addUprightGrid(Overlay& overlay, const View& view, Length voxelSize);

} // namespace tuff
