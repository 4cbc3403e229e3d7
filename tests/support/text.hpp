#pragma once

#include "engine/core/bytes.hpp"

#include <string>

namespace tuff::test {

inline bool has(std::string_view text, std::string_view words) {
    return text.find(words) != std::string_view::npos;
}

/// As a file stores them, in 32 bits each.
inline std::string numbers(std::initializer_list<int> values) {
    return std::string(textOf(bytesOf(values)));
}

/// With its length before it.
inline std::string counted(const std::string& text) {
    return numbers({static_cast<int>(text.size())}) + text;
}

} // namespace tuff::test
