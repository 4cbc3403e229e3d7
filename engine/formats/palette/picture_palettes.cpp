#include "engine/formats/palette/parsers.hpp"
#include "engine/image/aseprite/file.hpp"

#include <algorithm>
#include <set>

namespace tuff::palettes {
namespace {

bool showsColour(const Pixel& pixel) {
    constexpr int faintestAlpha = 17;
    return pixel.alpha >= faintestAlpha;
}

/// The cells of a picture that is one row or column of up to 256 plain squares. Otherwise none.
std::vector<Pixel> cellsOfStrip(const Image& image) {
    constexpr int mostCells = 256;
    const auto [side, length] = std::minmax(image.width, image.height);
    if (length % side != 0 || length / side > mostCells) {
        return {};
    }
    std::vector<Pixel> cells;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const Pixel& pixel = image.at(x, y);
            if (x % side == 0 && y % side == 0) {
                cells.push_back(pixel);
            } else if (pixel != cells[x / side + y / side]) {
                return {};
            }
        }
    }
    return cells;
}

std::vector<Pixel> distinctPixels(const Image& image) {
    std::vector<Pixel> distinct;
    std::set<std::uint32_t> seen;
    for (const Pixel& pixel : image.pixels) {
        if (showsColour(pixel) && distinct.size() <= mostColours &&
            seen.insert(Voxel(1, pixel.colour).bits()).second) {
            distinct.push_back(pixel);
        }
    }
    return distinct;
}

Entries entriesOfPixels(std::span<const Pixel> pixels) {
    Entries entries(pixels.size());
    std::ranges::transform(pixels, entries.begin(),
                           [](const Pixel& pixel) { return PaletteEntry{.colour = pixel.colour}; });
    return entries;
}

} // namespace

Result<Entries> parsePng(ByteView file) {
    TUFF_TRY(image, decodePng(file));
    std::vector<Pixel> cells = cellsOfStrip(image);
    // A transparent cell stays if a colour follows it, so that the colour keeps its number.
    while (!cells.empty() && !showsColour(cells.back())) {
        cells.pop_back();
    }
    return entriesOfPixels(cells.empty() ? distinctPixels(image) : cells);
}

Result<Entries> parseAseprite(ByteView file) {
    TUFF_TRY(sprite, aseprite::parse(file));
    if (sprite.palette.empty()) {
        return fail("the sprite has no palette; save it as PNG to take the colours of its pixels");
    }
    return entriesOfPixels(sprite.palette);
}

} // namespace tuff::palettes
