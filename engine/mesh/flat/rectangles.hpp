#pragma once

#include "engine/mesh/flat/spans.hpp"

#include <span>

namespace tuff {

/// Appends the fewest rectangles that cover a set of cells without overlap. No two spans of a row may touch.
void addFewestRectangles(std::span<const Span> spans, std::vector<Rect>& rectangles);

} // namespace tuff
