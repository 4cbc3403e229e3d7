#include "engine/core/spelling.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace tuff {

std::optional<std::string> nearestName(std::string_view typed, const std::vector<std::string>& known) {
    constexpr std::size_t longestName = 64;
    const auto distance = [&](const std::string& name) {
        return editDistance(shortened(typed, longestName), name);
    };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    return nearest != known.end() && distance(*nearest) <= 2 ? std::optional(*nearest) : std::nullopt;
}

} // namespace tuff
