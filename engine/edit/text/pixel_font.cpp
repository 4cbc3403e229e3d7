#include "engine/edit/text/pixel_font.hpp"

#include "engine/core/coords.hpp"
#include "engine/core/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <map>
#include <span>

namespace tuff {
namespace {

using PixelFont = std::map<char32_t, Glyph>;

/// The glyphs that lie side by side in some rows, the first of which is at the height `top`.
std::vector<Glyph> glyphsInRows(std::span<const std::string_view> rows, int top) {
    std::vector<Glyph> glyphs(splitText(rows.front(), " ").size());
    for (int row = 0; row < std::ssize(rows); ++row) {
        const std::vector<std::string_view> cells = splitText(rows[row], " ");
        for (std::size_t i = 0; i < glyphs.size(); ++i) {
            glyphs[i].advance = static_cast<int>(cells.at(i).size()) + 1;
            for (int x = 0; x < std::ssize(cells[i]); ++x) {
                if (cells[i][x] == '#') {
                    glyphs[i].pixels.push_back({x, top - row});
                }
            }
        }
    }
    return glyphs;
}

Glyph withAccent(Glyph letter, std::span<const std::string_view> rows, bool above) {
    const int top = std::ranges::max(letter.pixels, {}, &Glyph::Pixel::y).y;
    const std::vector<Glyph> widths =
        glyphsInRows(rows, above ? top + 1 + static_cast<int>(rows.size()) : -1);
    const Glyph& accent = (letter.advance - widths.front().advance) % 2 == 0 ? widths.front() : widths.back();
    const int indent = (letter.advance - accent.advance) / 2;
    for (Glyph::Pixel& pixel : letter.pixels) {
        pixel.x += std::max(0, -indent);
    }
    for (const Glyph::Pixel pixel : accent.pixels) {
        letter.pixels.push_back({pixel.x + std::max(0, indent), pixel.y});
    }
    letter.advance = std::max(letter.advance, accent.advance);
    return letter;
}

/// A block is its kind, its characters, and rows of pixels.
void addGlyphBlock(PixelFont& font, std::span<const std::string_view> block) {
    const std::vector<std::string_view> names = splitText(block[1], " ");
    const std::vector<Glyph> glyphs = glyphsInRows(block.subspan(2), pixelCapitalHeight - 1);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::u32string name = utf8::utf8to32(names[i]);
        font[name[0]] = block[0] == "glyphs"
                            ? glyphs.at(i)
                            : withAccent(font.at(name[1]), block.subspan(2), block[0] == "above");
    }
}

PixelFont readPixelFont() {
    constexpr std::string_view source =
#include "fonts/pixel.txt.inc"
        ;
    std::vector<std::string_view> lines = splitText(source, "\r\n");
    std::erase_if(lines, [](std::string_view line) { return line.starts_with("//"); });
    const auto startsBlock = [](std::string_view line) {
        return line == "glyphs" || line == "above" || line == "below";
    };
    const Glyph space{.advance = 3};
    PixelFont font{{U' ', space}, {U'\u00A0', space}};
    for (auto block = lines.begin(); block != lines.end();) {
        const auto next = std::find_if(block + 1, lines.end(), startsBlock);
        addGlyphBlock(font, {block, next});
        block = next;
    }
    return font;
}

bool hasPixel(const Glyph& glyph, int x, int y) {
    return std::ranges::count(glyph.pixels, Glyph::Pixel{x, y}) > 0;
}

/// Thickens each stroke to the right, unless that would close a gap.
Glyph emboldened(const Glyph& plain) {
    Glyph bold{plain.pixels, plain.advance + 1};
    for (const auto [x, y] : plain.pixels) {
        if (!hasPixel(plain, x + 1, y) && !hasPixel(plain, x + 2, y)) {
            bold.pixels.push_back({x + 1, y});
        }
    }
    return bold;
}

} // namespace

std::optional<Glyph> pixelGlyphOf(char32_t character, int enlargement, bool bold, bool italic) {
    static const PixelFont font = readPixelFont();
    const auto found = font.find(character);
    if (found == font.end()) {
        return std::nullopt;
    }
    const Glyph small = bold ? emboldened(found->second) : found->second;
    const auto slantAt = [&](int height) {
        return italic ? static_cast<int>(floorDivide(height + 1, 3)) : 0;
    };
    Glyph glyph{.advance = small.advance * enlargement};
    for (const auto [x, y] : small.pixels) {
        for (int i = 0; i < enlargement * enlargement; ++i) {
            const int height = y * enlargement + i / enlargement;
            glyph.pixels.push_back({x * enlargement + i % enlargement + slantAt(height), height});
        }
        // A step of the slant would tear a stroke that rises to the right.
        if (const int top = (y + 1) * enlargement - 1;
            slantAt(top) != slantAt(top + 1) && hasPixel(small, x + 1, y + 1) && !hasPixel(small, x + 1, y) &&
            !hasPixel(small, x, y + 1)) {
            glyph.pixels.push_back({(x + 1) * enlargement + slantAt(top), top});
        }
    }
    return glyph;
}

} // namespace tuff
