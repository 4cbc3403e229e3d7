#include "engine/mesh/atlas/packer.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace tuff {
namespace {

/// The rectangles that wait for a place, by height and then by width.
class Stock {
public:
    explicit Stock(std::span<const Int2> sizes) {
        for (std::size_t i = sizes.size(); i-- > 0;) {
            byHeight_[sizes[i].y][sizes[i].x].push_back(i);
        }
    }

    /// The tallest that fits, and of those the widest.
    std::optional<std::size_t> take(Int2 room) {
        for (auto height = byHeight_.upper_bound(room.y); height != byHeight_.begin();) {
            auto& widths = (--height)->second;
            auto width = widths.upper_bound(room.x);
            if (width == widths.begin()) {
                continue;
            }
            const std::size_t taken = (--width)->second.back();
            width->second.pop_back();
            if (width->second.empty() && widths.erase(width) == widths.end() && widths.empty()) {
                byHeight_.erase(height);
            }
            return taken;
        }
        return std::nullopt;
    }

private:
    std::map<int, std::map<int, std::vector<std::size_t>>> byHeight_;
};

} // namespace

std::vector<std::optional<Int2>> packRectangles(std::span<const Int2> sizes, Int2 page) {
    Stock stock(sizes);
    std::vector<std::optional<Int2>> corners(sizes.size());
    for (std::vector<Rect> gaps{{Int2(0), page}}; !gaps.empty();) {
        const Rect gap = gaps.back();
        gaps.pop_back();
        if (const std::optional<std::size_t> taken = stock.take(gap.size())) {
            corners[*taken] = gap.min;
            const Int2 end = gap.min + sizes[*taken];
            gaps.push_back({{gap.min.x, end.y}, gap.max});
            gaps.push_back({{end.x, gap.min.y}, {gap.max.x, end.y}});
        }
    }
    return corners;
}

std::int64_t totalArea(std::span<const Int2> sizes) {
    return std::accumulate(sizes.begin(), sizes.end(), std::int64_t{0},
                           [](std::int64_t sum, Int2 size) { return sum + std::int64_t{size.x} * size.y; });
}

PackedSquare packIntoSquare(std::span<const Int2> sizes) {
    auto edge = static_cast<int>(1.02 * std::sqrt(totalArea(sizes)));
    for (const Int2 size : sizes) {
        edge = std::max({edge, size.x, size.y});
    }
    for (;; edge += edge / 16 + 1) {
        PackedSquare square{edge};
        for (const std::optional<Int2>& corner : packRectangles(sizes, Int2(edge))) {
            if (corner) {
                square.corners.push_back(*corner);
            }
        }
        if (square.corners.size() == sizes.size()) {
            return square;
        }
    }
}

} // namespace tuff
