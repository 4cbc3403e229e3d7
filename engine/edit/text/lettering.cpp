#include "engine/edit/text/lettering.hpp"

#include "engine/core/text.hpp"
#include "engine/edit/regions.hpp"
#include "engine/edit/text/pixel_font.hpp"
#include "engine/volume/transform.hpp"
#include "engine/volume/volume_writer.hpp"

#include <utf8.h>

#include <algorithm>

namespace tuff {
namespace {

constexpr std::size_t mostLetters = 4096;
/// The number of letters times the square of their height.
constexpr std::size_t mostLetterArea = std::size_t{1} << 24;

/// Nothing unless the pixel font has all of the characters.
std::optional<GlyphLine> pixelLineOf(std::u32string_view characters, const LetteringStyle& style) {
    GlyphLine line;
    for (const char32_t character : characters) {
        std::optional<Glyph> glyph =
            pixelGlyphOf(character, style.capitalHeight() / pixelCapitalHeight, style.bold, style.italic);
        if (!glyph) {
            return std::nullopt;
        }
        line.push_back({std::move(*glyph), line.size()});
    }
    return line;
}

/// Puts pixel letters into a line that another font has shaped, and so put in its order.
GlyphLine withPixelLetters(const GlyphLine& shaped, std::u32string_view characters,
                           const LetteringStyle& style) {
    // Brackets stay, as right-to-left text has mirrored them.
    constexpr std::u32string_view brackets = U"()[]{}<>«»";
    GlyphLine line;
    for (const GlyphCluster& cluster : shaped) {
        const std::u32string_view own = characters.substr(cluster.first, cluster.count);
        const std::optional<GlyphLine> letters =
            own.find_first_of(brackets) == std::u32string_view::npos ? pixelLineOf(own, style) : std::nullopt;
        std::ranges::copy(letters.value_or(GlyphLine{cluster}), std::back_inserter(line));
    }
    return line;
}

Result<TypesetText> typesetLettering(const std::vector<std::u32string>& lines, const LetteringStyle& style) {
    TypesetRequest request{
        .lines = lines, .capitalHeight = style.capitalHeight(), .bold = style.bold, .italic = style.italic};
    if (!style.usesPixelFont()) {
        return typesetIn(style.font, request);
    }
    TypesetText text{.lineHeight = style.capitalHeight() / pixelCapitalHeight * pixelLineHeight};
    for (const std::u32string& line : lines) {
        if (std::optional<GlyphLine> own = pixelLineOf(line, style)) {
            text.lines.push_back(std::move(*own));
            continue;
        }
        request.lines = {line};
        TUFF_TRY(shaped, typesetIn("", request));
        text.lines.push_back(withPixelLetters(shaped.lines.front(), line, style));
        text.missing += shaped.missing;
    }
    return text;
}

/// The cells of a line whose pen starts at the origin.
std::vector<Int3> cellsOfLine(const GlyphLine& line, int letterSpacing) {
    std::vector<Int3> cells;
    int pen = 0;
    for (const GlyphCluster& cluster : line) {
        for (const auto [x, y] : cluster.glyph.pixels) {
            cells.emplace_back(pen + x, y, 0);
        }
        pen += cluster.glyph.advance + letterSpacing;
    }
    return cells;
}

/// The letters, one voxel deep.
Result<Volume> letteringSheet(const TypesetText& text, const LetteringStyle& style, Voxel voxel,
                              const Progress& progress) {
    VolumeWriter sheet;
    int baseline = 0;
    int lowest = coordinateLimit;
    for (const GlyphLine& line : text.lines) {
        TUFF_CHECK(progress.status());
        const std::vector<Int3> cells = cellsOfLine(line, style.letterSpacing);
        Box ink;
        for (const Int3 cell : cells) {
            ink = ink.joined(Box::spanning(cell, cell));
        }
        // Accents need more than the usual height, or they would touch the line above.
        baseline = std::min(baseline - text.lineHeight, lowest - 1 - ink.max.y) - style.lineSpacing;
        lowest = baseline + ink.min.y;
        // Leading spaces indent a line that is aligned to the left.
        const std::array indents{0, -((ink.min.x + ink.max.x) >> 1), -ink.max.x};
        const Int3 offset(indents[static_cast<int>(style.align)], baseline, 0);
        if (!Box::everything().contains(ink.moved(offset))) {
            return fail("the text is too long; lower <size>, or split it");
        }
        for (const Int3 cell : cells) {
            sheet.setSparingly(cell + offset, voxel);
        }
    }
    return sheet.commit();
}

} // namespace

bool LetteringStyle::usesPixelFont() const {
    return asciiLower(font) == pixelFontName || font.empty();
}

int LetteringStyle::capitalHeight() const {
    // Below this, most outline fonts lose their character.
    constexpr int usualForOutlines = 12;
    if (!usesPixelFont()) {
        return size.value_or(usualForOutlines);
    }
    return std::max(1, (size.value_or(0) + pixelCapitalHeight / 2) / pixelCapitalHeight) * pixelCapitalHeight;
}

std::vector<std::string> letteringLinesOf(std::string_view text) {
    std::vector<std::string> lines(1);
    while (!text.empty()) {
        std::size_t taken = 1;
        if (text.starts_with("\\\\n")) {
            lines.back() += "\\n";
            taken = 3;
        } else if (text.starts_with("\\n") || text.starts_with("\r\n")) {
            lines.emplace_back();
            taken = 2;
        } else if (text.starts_with('\n')) {
            lines.emplace_back();
        } else {
            lines.back() += text.front();
        }
        text.remove_prefix(taken);
    }
    std::ranges::transform(lines, lines.begin(), cleanText);
    return lines;
}

Result<Volume> lettering(std::string_view text, const LetteringStyle& style, Voxel voxel, Warnings& warnings,
                         Progress& progress) {
    std::vector<std::u32string> lines;
    std::size_t letters = 0;
    // No character takes over four bytes, so what is cut off here is refused below.
    for (const std::string& line : letteringLinesOf(text.substr(0, 4 * mostLetters + 8))) {
        letters += lines.emplace_back(utf8::utf8to32(line)).size() + 1;
    }
    const auto height = static_cast<std::size_t>(style.capitalHeight());
    if (const std::size_t most = std::min(mostLetters, mostLetterArea / (height * height));
        letters - 1 > most) {
        return failUsage("<text> may have at most {} at this size", countOf(most, "character"));
    }
    progress.start("Setting the text");
    TUFF_TRY(set, typesetLettering(lines, style));
    if (!set.missing.empty()) {
        warnings.push_back(phrase("no installed font has \"{}\"", utf8::utf32to8(set.missing.substr(0, 20))));
    }
    TUFF_TRY(sheet, letteringSheet(set, style, voxel, progress));
    if (sheet.empty()) {
        return failUsage("<text> has nothing to draw");
    }
    TUFF_TRY(placed, movedToOrigin(sheet, progress));
    return extruded(placed, unitStep(2), style.depth, progress);
}

} // namespace tuff
