#pragma once

#include "engine/mesh/flat/spans.hpp"

#include <optional>
#include <span>

namespace tuff {

/// Places rectangles in a page without overlap, the tallest first, and fills the gaps beside and above each
/// with smaller ones. It does not turn them, and does best with rectangles that are at least as wide as tall.
/// Gives the lowest corner of each, or nothing for one that found no room.
std::vector<std::optional<Int2>> packRectangles(std::span<const Int2> sizes, Int2 page);

std::int64_t totalArea(std::span<const Int2> sizes);

/// Rectangles in a square that is not much larger than they need.
struct PackedSquare {
    int edge = 0;
    std::vector<Int2> corners;
};
PackedSquare packIntoSquare(std::span<const Int2> sizes);

} // namespace tuff
