#pragma once

#include "engine/core/text.hpp"

namespace tuff {

/// The words of each line of a table in resources/blocks, without comments and empty lines.
inline std::vector<std::vector<std::string_view>> linesOfTable(std::string_view table) {
    std::vector<std::vector<std::string_view>> lines;
    for (const std::string_view line : splitText(table, "\r\n")) {
        if (!line.starts_with('#')) {
            lines.push_back(splitText(line, " "));
        }
    }
    return lines;
}

/// The text before the first separator, and the text after it.
inline std::pair<std::string_view, std::string_view> splitOnce(std::string_view text, char separator) {
    const std::size_t at = text.find(separator);
    return {text.substr(0, at), at == std::string::npos ? std::string_view() : text.substr(at + 1)};
}

} // namespace tuff
