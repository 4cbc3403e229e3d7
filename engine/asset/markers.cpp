#include "engine/asset/markers.hpp"

#include "engine/asset/skinning.hpp"
#include "engine/generate/play/start_point.hpp"

#include <algorithm>
#include <iterator>

namespace tuff {

std::vector<Part> startMarkerOf(const Document& document) {
    const std::optional<WorldStart> start = WorldStart::of(document);
    if (!start) {
        return {};
    }
    const Real3 up(0, 1, 0);
    return {{.name = "Start",
             .grid = {.origin = glm::round(start->feet * 1e6),
                      .residual = AffineMap{{glm::cross(up, start->facing), up, start->facing}}},
             .extras = {{"marker", std::string("start")},
                        {"player_width", start->player.width},
                        {"player_height", start->player.height}}}};
}

std::vector<Part> takeLooseMarkers(std::vector<Part>& parts, LooseMarkers which) {
    std::vector<Part> loose;
    std::vector<Part> left;
    for (Part& part : parts) {
        const bool still = !part.motion.animated();
        const bool plainGroup = part.volume.empty() && still && !part.isFlipbook() && !isFigure(part);
        if (which == LooseMarkers::All || (which == LooseMarkers::InGroups && plainGroup)) {
            std::ranges::move(takeLooseMarkers(part.children, which), std::back_inserter(loose));
        }
        if (part.isMarker() && still && part.children.empty()) {
            loose.push_back(std::move(part));
            continue;
        }
        if (part.isMarker() && which != LooseMarkers::TopLevel && plainGroup) {
            loose.push_back(
                {.name = part.name, .grid = part.grid, .pivot = part.pivot, .extras = part.extras});
        }
        left.push_back(std::move(part));
    }
    parts = std::move(left);
    return loose;
}

} // namespace tuff
