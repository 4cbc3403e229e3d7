#include "engine/formats/palette/palette_file.hpp"
#include "engine/formats/stream.hpp"
#include "engine/image/image.hpp"

#include <set>

namespace tuff {
namespace {

using PaletteEntries = std::vector<PaletteEntry>;

constexpr std::size_t mostColours = 4096;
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

Result<PaletteEntries> parseGimp(std::span<const Line> lines) {
    PaletteEntries entries;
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
Result<PaletteEntries> parseJasc(std::span<const Line> lines) {
    const std::optional<std::size_t> count =
        lines.size() >= 2 ? parseNumber<std::size_t>(lines[1].text) : std::nullopt;
    if (!count) {
        return fail("the third line must give the number of colours");
    }
    PaletteEntries entries;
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

Result<PaletteEntries> parseHex(std::span<const Line> lines) {
    PaletteEntries entries;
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

Result<PaletteEntries> parseText(ByteView file) {
    if (textOf(file).starts_with("RIFF")) {
        return fail("this is a Microsoft palette, and the only .pal that can be read is JASC's");
    }
    if (file.size() > largestTextFile) {
        return fail("the file is too large for a palette");
    }
    TUFF_TRY(text, Source({}, file).text());
    const std::vector<Line> lines = linesOf(text);
    const std::string first = lines.empty() ? "" : asciiLower(lines.front().text);
    if (first.starts_with("gimp")) {
        return parseGimp(std::span(lines).subspan(1));
    }
    return first.starts_with("jasc-pal") ? parseJasc(std::span(lines).subspan(1)) : parseHex(lines);
}

Result<PaletteEntries> parseStrip(ByteView file) {
    constexpr int faintestAlpha = 17;
    TUFF_TRY(image, decodePng(file));
    PaletteEntries entries;
    std::set<std::uint32_t> seen;
    for (const Pixel& pixel : image.pixels) {
        if (pixel.alpha >= faintestAlpha && entries.size() <= mostColours &&
            seen.insert(Voxel(1, pixel.colour).bits()).second) {
            entries.push_back({.colour = pixel.colour});
        }
    }
    return entries;
}

} // namespace

Result<PaletteEntries> parsePalette(ByteView file) {
    TUFF_TRY(entries, textOf(file).starts_with(pngMagic) ? parseStrip(file) : parseText(file));
    if (entries.empty() || entries.size() > mostColours) {
        return fail("the file has {} colours, so it is not a palette",
                    entries.empty() ? "no" : "more than " + groupDigits(mostColours));
    }
    return std::move(entries);
}

Result<PaletteEntries> loadPalette(const Path& path) {
    TUFF_TRY(file, readFile(path));
    return inFile(path.string(), parsePalette(file));
}

} // namespace tuff
