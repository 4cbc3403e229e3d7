#pragma once

#include "tuff/core/colour.hpp"
#include "tuff/core/coords.hpp"

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace tuff {

/// What a parameter or an attachment can hold.
using Value =
    std::variant<bool, std::int64_t, double, std::string, Rgb, Int3, std::vector<Int3>, std::vector<double>>;
using Values = std::map<std::string, Value, std::less<>>;

/// The named value, or null if it is absent or of another type.
template <class T>
const T* findValue(const Values& values, std::string_view name) {
    const auto found = values.find(name);
    return found == values.end() ? nullptr : std::get_if<T>(&found->second);
}

} // namespace tuff
