#include "engine/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace tuff {
namespace {

/// The length of the well-formed multi-byte sequence that starts `text`, or 0.
std::size_t sequenceLength(std::string_view text) {
    const auto lead = static_cast<std::uint8_t>(text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length < 2 || length > 4 || length > text.size()) {
        return 0;
    }
    std::uint32_t code = lead & (0x7FU >> length);
    for (const char next : text.substr(1, length - 1)) {
        if ((next & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (next & 0x3F);
    }
    constexpr std::array<std::uint32_t, 3> smallest{0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= smallest[length - 2] && code <= 0x10FFFF && !surrogate ? length : 0;
}

void appendUtf8(std::string& out, std::uint32_t code) {
    const int following = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    out += static_cast<char>(following == 0 ? code : 0xFF80U >> following | code >> 6 * following);
    for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
        out += static_cast<char>(0x80 | (code >> shift & 0x3F));
    }
}

} // namespace

std::string decodeTextFile(std::string_view content) {
    const bool littleEndian = content.starts_with("\xFF\xFE");
    if (!littleEndian && !content.starts_with("\xFE\xFF")) {
        return std::string(content.substr(content.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    }
    const auto unitAt = [&](std::size_t i) -> std::uint32_t {
        return static_cast<std::uint8_t>(content[littleEndian ? i : i + 1]) |
               static_cast<std::uint8_t>(content[littleEndian ? i + 1 : i]) << 8;
    };
    std::string text;
    for (std::size_t i = 2; i + 1 < content.size(); i += 2) {
        std::uint32_t code = unitAt(i);
        if (code >> 10 == 0x36 && i + 3 < content.size() && unitAt(i + 2) >> 10 == 0x37) {
            i += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unitAt(i) & 0x3FF));
        }
        appendUtf8(text, code);
    }
    return text;
}

std::string cleanText(std::string_view text) {
    std::string clean;
    while (!text.empty()) {
        const auto byte = static_cast<std::uint8_t>(text[0]);
        const std::size_t length = sequenceLength(text);
        if (length > 0) {
            clean += text.substr(0, length);
        } else if (byte >= 0xA0) {
            appendUtf8(clean, byte);
        } else {
            clean += byte < 0x20 || byte >= 0x7F ? ' ' : text[0];
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return clean;
}

std::string_view shortened(std::string_view text, std::size_t bytes) {
    while (bytes > 0 && bytes < text.size() && (text[bytes] & 0xC0) == 0x80) {
        --bytes;
    }
    return text.substr(0, bytes);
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

std::string countOf(std::uint64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", groupDigits(number), noun, number == 1 ? "" : "s");
}

} // namespace tuff
