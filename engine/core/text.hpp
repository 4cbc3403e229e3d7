#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tuff {

/// What stands for bytes that are not UTF-8.
inline constexpr std::string_view replacementCharacter = "\uFFFD";

/// Makes bytes safe to show: control characters become spaces, and what is not UTF-8 `replacementCharacter`.
std::string cleanText(std::string_view text);

/// The longest prefix of UTF-8 text that has at most `bytes` bytes and splits no character.
std::string_view shortened(std::string_view text, std::size_t bytes);

std::string asciiLower(std::string_view text);
/// "layer not found" becomes "Layer not found".
std::string capitalised(std::string text);

/// The non-empty pieces between any of the separator characters.
std::vector<std::string_view> splitText(std::string_view text, std::string_view separators);
std::string joinText(const std::vector<std::string>& pieces, std::string_view separator);

/// Appends each of `more` that `lines` does not hold yet.
void addNewLines(std::vector<std::string>& lines, const std::vector<std::string>& more);

/// How many bytes must be added, removed or changed to make one text the other.
std::size_t editDistance(std::string_view from, std::string_view to);

/// "1,234,567".
std::string groupDigits(std::uint64_t number);
/// "1 voxel", "1,200 voxels".
std::string countOf(std::uint64_t number, std::string_view noun);

/// "40 s left", "3 min left" or "2.5 h left". Empty for a negative time.
std::string describeTimeLeft(double seconds);

/// Reads the whole of `text` as a decimal number, whatever the locale.
template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
    if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    Number value{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

} // namespace tuff
