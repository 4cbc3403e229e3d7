#include "ui/render/stacking.hpp"

#include <algorithm>
#include <numeric>

namespace tuff {

std::vector<int> stackDepthsOf(const std::vector<WorldBox>& boxes) {
    // In metres: less than any voxel, and more than a rounding error.
    constexpr double touching = 1e-6;
    // A pile of copies in one place must not cost their square.
    constexpr std::size_t mostCovers = 32;

    // Sweep and prune along X.
    std::vector<std::size_t> order(boxes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return boxes[i].min.x; });
    std::vector<std::vector<std::size_t>> covers(boxes.size());
    for (auto first = order.begin(); first != order.end(); ++first) {
        const WorldBox& a = boxes[*first];
        for (auto second = first + 1; second != order.end() && boxes[*second].min.x < a.max.x - touching;
             ++second) {
            const WorldBox& b = boxes[*second];
            const Real3 shared = glm::min(a.max, b.max) - glm::max(a.min, b.min);
            if (auto& own = covers[std::max(*first, *second)];
                shared.y > touching && shared.z > touching && own.size() < mostCovers) {
                own.push_back(std::min(*first, *second));
            }
        }
    }

    std::vector<int> depths(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        for (const std::size_t cover : covers[i]) {
            depths[i] = std::max(depths[i], depths[cover] + 1);
        }
    }
    return depths;
}

} // namespace tuff
