#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tuff {

/// The known name that was most likely meant, if one is within an edit distance of two.
std::optional<std::string> nearestName(std::string_view typed, const std::vector<std::string>& known);

/// A name with color, center and gray for colour, centre and grey. Tuff's own names are British, and a user
/// may type either. This is the one list of such words.
std::string americanSpelling(std::string_view name);

/// The item that has exactly the typed name, or else the first whose name differs only in such words.
template <class Range, class NameOf = std::identity>
auto findInEitherSpelling(const Range& items, std::string_view typed, NameOf nameOf = {}) {
    const auto exact = std::ranges::find(items, typed, nameOf);
    return exact != std::ranges::end(items)
               ? exact
               : std::ranges::find(items, americanSpelling(typed), [&](const auto& item) {
                     return americanSpelling(std::invoke(nameOf, item));
                 });
}

} // namespace tuff
