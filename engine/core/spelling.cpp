#include "engine/core/spelling.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <utility>

namespace tuff {

std::optional<std::string> nearestName(std::string_view typed, const std::vector<std::string>& known) {
    constexpr std::size_t longestName = 64;
    const auto distance = [&](const std::string& name) {
        return editDistance(shortened(typed, longestName), name);
    };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    return nearest != known.end() && distance(*nearest) <= 2 ? std::optional(*nearest) : std::nullopt;
}

std::string americanSpelling(std::string_view name) {
    using Pair = std::pair<std::string_view, std::string_view>;
    std::string text(name);
    for (const auto& [british, american] :
         {Pair{"colour", "color"}, {"centre", "center"}, {"grey", "gray"}}) {
        for (std::size_t at = text.find(british); at != std::string::npos; at = text.find(british, at + 1)) {
            text.replace(at, british.size(), american);
        }
    }
    return text;
}

} // namespace tuff
