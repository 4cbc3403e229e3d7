#include "engine/edit/nearest_colour.hpp"

#include "engine/core/oklab.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace tuff {
namespace {

constexpr int recentBits = 14;

} // namespace

NearestColour::NearestColour(const Palette& palette, const MaterialSet& candidates)
    : recent_(1 << recentBits) {
    for (const MaterialId id : palette.order) {
        if (candidates[id]) {
            candidates_.push_back({toOklab(palette.entries[id].colour), id});
        }
    }
    std::ranges::stable_sort(candidates_, {}, [](const Candidate& one) { return one.lab.x; });
}

MaterialId NearestColour::entryFor(Rgb colour) {
    Voxel& answer = recent_[Voxel(1, colour).bits() * 0x9E3779B1U >> (32 - recentBits)];
    if (answer.solid() && answer.colour() == colour) {
        return answer.material();
    }
    const Real3 lab = toOklab(colour);
    std::pair nearest(HUGE_VAL, MaterialId{0});
    // The search goes both ways from the colour's lightness, until that alone differs too much.
    const auto start =
        std::ranges::partition_point(candidates_, [&](const Candidate& one) { return one.lab.x < lab.x; });
    const auto search = [&](auto next, const auto& end) {
        for (; next != end && (next->lab.x - lab.x) * (next->lab.x - lab.x) <= nearest.first; ++next) {
            nearest = std::min(nearest, {glm::dot(next->lab - lab, next->lab - lab), next->id});
        }
    };
    search(start, candidates_.end());
    search(std::reverse_iterator(start), candidates_.rend());
    answer = Voxel(nearest.second, colour);
    return nearest.second;
}

} // namespace tuff
