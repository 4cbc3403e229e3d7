#include "engine/core/text.hpp"
#include "engine/formats/palette/parsers.hpp"
#include "engine/formats/stream.hpp"

#include <algorithm>

namespace tuff::palettes {
namespace {

constexpr std::size_t largestTextFile = 1 << 20;
constexpr std::string_view blanks = " \t\x1a";

struct Line {
    int number = 0;
    std::string_view text;

    Failure refuse(std::string_view wanted) const {
        return fail("line {}: \"{}\" is not {}", number, cleanText(text.substr(0, 40)), wanted);
    }
};

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// The lines that are not blank, with any kind of line end.
std::vector<Line> linesOf(std::string_view text) {
    std::vector<Line> lines;
    for (int number = 1; !text.empty(); ++number) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        if (const std::string_view line = trimmed(text.substr(0, end)); !line.empty()) {
            lines.push_back({number, line});
        }
        text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
    }
    return lines;
}

/// `channels` numbers, of which the first three are the colour, and then a name.
Result<PaletteEntry> decimalEntry(const Line& line, std::size_t channels) {
    const std::vector<std::string_view> words = splitText(line.text, " \t,");
    std::array<std::uint8_t, 4> values{};
    for (std::size_t i = 0; i < channels; ++i) {
        const std::optional<std::uint8_t> value =
            i < words.size() ? parseNumber<std::uint8_t>(words[i]) : std::nullopt;
        if (!value) {
            return line.refuse("a colour of three numbers from 0 to 255");
        }
        values[i] = *value;
    }
    const std::string_view name =
        words.size() > channels ? line.text.substr(words[channels].data() - line.text.data()) : "";
    return PaletteEntry{cleanText(name == "Untitled" ? "" : name), {values[0], values[1], values[2]}};
}

Result<Entries> parseGimp(std::span<const Line> lines) {
    Entries entries;
    std::size_t channels = 3;
    for (const Line& line : lines) {
        const std::string lower = asciiLower(line.text);
        if (lower.starts_with("channels:")) {
            channels = lower.ends_with("rgba") ? 4 : 3;
        } else if (!lower.starts_with('#') && !lower.starts_with("name:") && !lower.starts_with("columns:")) {
            TUFF_TRY(entry, decimalEntry(line, channels));
            entries.push_back(entry);
        }
    }
    return entries;
}

/// After the signature come a version, a count, and the colours.
Result<Entries> parseJasc(std::span<const Line> lines) {
    const std::optional<std::size_t> count =
        lines.size() >= 2 ? parseNumber<std::size_t>(lines[1].text) : std::nullopt;
    if (!count) {
        return fail("the third line must give the number of colours");
    }
    Entries entries;
    for (const Line& line : lines.subspan(2)) {
        TUFF_TRY(entry, decimalEntry(line, 3));
        entries.push_back({.colour = entry.colour});
    }
    if (entries.size() != *count) {
        return fail("line {} promises {}, but there are {}", lines[1].number, countOf(*count, "colour"),
                    entries.size());
    }
    return entries;
}

Result<Entries> parseHex(std::span<const Line> lines) {
    Entries entries;
    for (const Line& line : lines) {
        if (line.text.starts_with(';') || line.text.starts_with("//") || line.text.starts_with("# ")) {
            continue;
        }
        const std::string lower = asciiLower(line.text);
        for (std::string_view word : splitText(lower, " \t,;\"")) {
            word.remove_prefix(word.starts_with("0x") ? 2 : 0);
            // Three plain digits are more likely a channel of a decimal colour.
            const std::optional<Rgb> colour = word.size() == 3 ? std::nullopt : parseHexColour(word);
            if (!colour) {
                return line.refuse(word.size() >= 8 && word.size() <= 9
                                       ? "RRGGBB; with eight digits, alpha could be first or last"
                                       : "a colour such as ff8800");
            }
            entries.push_back({.colour = *colour});
        }
    }
    return entries;
}

/// AARRGGBB, with comments after a semicolon. Alpha is left out.
Result<Entries> parsePaintNet(std::span<const Line> lines) {
    Entries entries;
    for (const Line& line : lines) {
        std::string_view word = trimmed(line.text.substr(0, line.text.find(';')));
        if (word.empty()) {
            continue;
        }
        word.remove_prefix(word.starts_with('#') ? 1 : 0);
        const bool digits = word.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
        if (!digits || (word.size() != 8 && word.size() != 6)) {
            return line.refuse("a colour such as FFFF8800");
        }
        entries.push_back({.colour = parseHexColour(word.substr(word.size() - 6)).value_or(Rgb())});
    }
    return entries;
}

/// Eight digits could also be RRGGBBAA. So a comment must name the program, or else the file must be a .txt
/// whose colours would all be opaque.
bool isPaintNet(std::span<const Line> lines, std::string_view extension) {
    bool allOpaque = true;
    for (const Line& line : lines) {
        const std::string lower = asciiLower(line.text);
        if (!lower.starts_with(';')) {
            allOpaque = allOpaque && lower.starts_with("ff") &&
                        trimmed(std::string_view(lower).substr(0, lower.find(';'))).size() == 8;
        } else if (lower.find("paint.net") != std::string::npos) {
            return true;
        }
    }
    return allOpaque && extension == ".txt";
}

} // namespace

Result<Entries> parseText(ByteView file, std::string_view extension) {
    if (file.size() > largestTextFile) {
        return fail("the file is too large for a palette");
    }
    TUFF_TRY(text, Source({}, file).text());
    const std::vector<Line> lines = linesOf(text);
    const std::string first = lines.empty() ? "" : asciiLower(lines.front().text);
    if (first.starts_with("gimp")) {
        return parseGimp(std::span(lines).subspan(1));
    }
    if (first.starts_with("jasc-pal")) {
        return parseJasc(std::span(lines).subspan(1));
    }
    Result<Entries> listed = parseHex(lines);
    return !listed && isPaintNet(lines, extension) ? parsePaintNet(lines) : listed;
}

} // namespace tuff::palettes
