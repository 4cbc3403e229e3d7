#include "engine/core/text.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace tuff {

std::string cleanText(std::string_view text) {
    std::string clean = utf8::replace_invalid(text);
    std::ranges::replace_if(clean, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; }, ' ');
    return clean;
}

std::string_view shortened(std::string_view text, std::size_t bytes) {
    return text.size() <= bytes ? text
                                : text.substr(0, std::min(bytes, utf8::find_invalid(text.substr(0, bytes))));
}

std::string asciiLower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') {
            c = static_cast<char>(c - 'A' + 'a');
        }
    }
    return lower;
}

std::string capitalised(std::string text) {
    // A script's error starts with the name of its file, as in "trees.lua:12: ".
    const bool startsWithName = text.find(':') < text.find(' ');
    if (!startsWithName && !text.empty() && text[0] >= 'a' && text[0] <= 'z') {
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    }
    return text;
}

std::vector<std::string_view> splitText(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (auto start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const auto end = text.find_first_of(separators, start);
        pieces.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return pieces;
}

std::string joinText(const std::vector<std::string>& pieces, std::string_view separator) {
    std::string joined;
    for (const std::string& piece : pieces) {
        if (&piece != pieces.data()) {
            joined += separator;
        }
        joined += piece;
    }
    return joined;
}

void addNewLines(std::vector<std::string>& lines, const std::vector<std::string>& more) {
    for (const std::string& line : more) {
        if (std::ranges::count(lines, line) == 0) {
            lines.push_back(line);
        }
    }
}

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 0; i < to.size(); ++i) {
            const std::size_t best =
                std::min({row[i] + 1, row[i + 1] + 1, diagonal + (letter == to[i] ? 0 : 1)});
            diagonal = std::exchange(row[i + 1], best);
        }
    }
    return row.back();
}

std::string groupDigits(std::uint64_t number) {
    return number < 1000 ? std::to_string(number)
                         : fmt::format("{},{:03}", groupDigits(number / 1000), number % 1000);
}

std::string describeTimeLeft(double seconds) {
    if (seconds < 90) {
        return seconds < 0 ? "" : fmt::format("{:.0f} s left", std::ceil(seconds));
    }
    return seconds < 5400 ? fmt::format("{:.0f} min left", seconds / 60)
                          : fmt::format("{:.1f} h left", seconds / 3600);
}

std::string countOf(std::uint64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", groupDigits(number), noun, number == 1 ? "" : "s");
}

} // namespace tuff
