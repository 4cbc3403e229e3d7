#pragma once

#include "engine/document/world_box.hpp"

#include <vector>

namespace tuff {

/// Layers that lie deeper than this step back no further.
inline constexpr int deepestStack = 24;

/// For each box, given top first, the length of the longest chain of higher boxes that overlap down to it.
/// Boxes that only touch do not count, as no faces of theirs can coincide and look the same way.
std::vector<int> stackDepthsOf(const std::vector<WorldBox>& boxes);

} // namespace tuff
