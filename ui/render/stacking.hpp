#pragma once

#include "engine/document/world_box.hpp"

#include <vector>

namespace tuff {

/// For each box, given top first, the length of the longest chain of higher boxes that overlap down to it.
/// Boxes that only touch do not count, as no faces of theirs can coincide and look the same way.
std::vector<int> stackDepthsOf(const std::vector<WorldBox>& boxes);

} // namespace tuff
