#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <cstdint>
#include <vector>

// Sets of cells in a plane. A point is (u, v), and a list of spans is sorted by v and then by u.
namespace tuff {

using Int2 = glm::ivec2;

/// The cells from `min` up to, but not including, `max`.
struct Rect {
    Int2 min{0};
    Int2 max{0};

    Int2 size() const { return max - min; }
    std::int64_t area() const { return std::int64_t{size().x} * size().y; }

    bool operator==(const Rect&) const = default;
};

/// Cells of one row, from `begin` up to, but not including, `end`.
struct Span {
    int v = 0;
    int begin = 0;
    int end = 0;
    int region = 0;

    bool operator==(const Span&) const = default;
};

/// Calls `visit(below, above)` with the indices of each two spans in neighbouring rows that share an edge, in
/// the order of those edges.
template <class Spans, class Visit>
void forEachOverlap(const Spans& spans, Visit visit) {
    std::size_t first = 0;
    for (std::size_t above = 0; above < spans.size(); ++above) {
        const Span& top = spans[above];
        while (spans[first].v < top.v - 1 || (spans[first].v < top.v && spans[first].end <= top.begin)) {
            ++first;
        }
        for (std::size_t below = first; spans[below].v < top.v && spans[below].begin < top.end; ++below) {
            visit(below, above);
        }
    }
}

} // namespace tuff
