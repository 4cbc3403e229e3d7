#include "engine/image/aseprite/file.hpp"
#include "engine/image/decoders.hpp"

#include <zlib.h>

#include <algorithm>

namespace tuff {
namespace {

using namespace aseprite;

Result<Bytes> unpack(const Grid& grid, int bytesEach) {
    constexpr std::uint64_t bestDeflateRatio = 1032;
    const std::uint64_t cells = std::uint64_t{1} * grid.width * grid.height;
    uLongf size = cells * bytesEach;
    if (cells > mostPixels || size > grid.bytes.size() * (grid.compressed ? bestDeflateRatio : 1)) {
        return fail("a cel is {}", cells > mostPixels ? "too large" : "cut short");
    }
    Bytes bytes(size);
    if (!grid.compressed) {
        std::ranges::copy(grid.bytes.first(size), bytes.begin());
    } else if (size > 0 && (uncompress(bytes.data(), &size, grid.bytes.data(), grid.bytes.size()) != Z_OK ||
                            size != bytes.size())) {
        return fail("a cel is damaged");
    }
    return bytes;
}

/// Blends the cels of one frame.
struct Painter {
    const File& file;
    const Frame& frame;
    const Progress& progress;

    /// What lies in a group that is blended as a whole; with -1, everything.
    Result<Image> paint(int owner) const {
        // Cels go by their layer's number plus their z-index, and then by the z-index.
        std::vector<std::array<int, 3>> order;
        for (int index = owner + 1; index < std::ssize(file.layers); ++index) {
            const Layer& layer = file.layers[index];
            const auto cel = frame.cels.find(index);
            if (layer.shown && layer.owner == owner &&
                (layer.group ? layer.blendsAsWhole() : cel != frame.cels.end())) {
                const int zIndex = layer.group ? 0 : cel->second.zIndex;
                order.push_back({index + zIndex, zIndex, index});
            }
        }
        std::ranges::sort(order);

        Image canvas{file.width, file.height,
                     std::vector(std::size_t{1} * file.width * file.height, Pixel{{}, 0})};
        for (const auto& [place, zIndex, index] : order) {
            TUFF_CHECK(progress.status());
            const Layer& layer = file.layers[index];
            if (layer.group) {
                TUFF_TRY(inner, paint(index));
                layOver(canvas, layer, {}, inner.width, inner.height,
                        [&](std::int64_t x, std::int64_t y) { return inner.pixels[x + y * inner.width]; });
            } else {
                TUFF_CHECK(paintCel(canvas, layer, frame.cels.at(index)));
            }
        }
        return canvas;
    }

    Status paintCel(Image& canvas, const Layer& layer, const Cel& cel) const {
        TUFF_TRY(cells, unpack(cel.grid, cel.tiles ? 4 : file.bytesPerPixel));
        if (cel.tiles) {
            return paintTiles(canvas, layer, cel, *cel.tiles, cells);
        }
        layOver(canvas, layer, cel, cel.grid.width, cel.grid.height, [&](std::int64_t x, std::int64_t y) {
            return pixelOf(cells, x + y * cel.grid.width, layer);
        });
        return {};
    }

    Status paintTiles(Image& canvas, const Layer& layer, const Cel& cel, const TileMasks& masks,
                      ByteView tiles) const {
        const auto found = file.tilesets.find(layer.tileset);
        if (found == file.tilesets.end()) {
            return fail("a layer's tiles are kept in another file; convert it to a plain layer in Aseprite");
        }
        TUFF_TRY(pixels, unpack(found->second.grid, file.bytesPerPixel));
        const std::int64_t width = found->second.grid.width;
        const std::int64_t height = found->second.tileHeight;
        layOver(canvas, layer, cel, cel.grid.width * width, cel.grid.height * height,
                [&](std::int64_t x, std::int64_t y) {
                    const std::uint32_t tile =
                        ByteReader(tiles.subspan(4 * (x / width + y / height * cel.grid.width))).u32();
                    x = (tile & masks.flipX) != 0 ? width - 1 - x % width : x % width;
                    y = (tile & masks.flipY) != 0 ? height - 1 - y % height : y % height;
                    if ((tile & masks.flipDiagonal) != 0) {
                        std::swap(x, y);
                    }
                    const std::int64_t row = (tile & masks.number) * height + y;
                    return x < width && y < height && row < found->second.grid.height
                               ? pixelOf(pixels, x + row * width, layer)
                               : Pixel{{}, 0};
                });
        return {};
    }

    Pixel pixelOf(ByteView pixels, std::int64_t index, const Layer& layer) const {
        const ByteView at = pixels.subspan(index * file.bytesPerPixel);
        if (file.bytesPerPixel == 1) {
            return at[0] == file.transparentIndex && !layer.background ? Pixel{{}, 0} : frame.palette[at[0]];
        }
        return file.bytesPerPixel == 2 ? Pixel{{at[0], at[0], at[0]}, at[1]}
                                       : Pixel{{at[0], at[1], at[2]}, at[3]};
    }

    template <class PixelAt>
    static void layOver(Image& canvas, const Layer& layer, const Cel& cel, std::int64_t width,
                        std::int64_t height, PixelAt pixelAt) {
        const std::int64_t right = std::min<std::int64_t>(canvas.width, cel.x + width);
        const std::int64_t bottom = std::min<std::int64_t>(canvas.height, cel.y + height);
        for (std::int64_t y = std::max(cel.y, 0); y < bottom; ++y) {
            for (std::int64_t x = std::max(cel.x, 0); x < right; ++x) {
                Pixel& pixel = canvas.pixels[x + y * canvas.width];
                pixel = blend(pixel, pixelAt(x - cel.x, y - cel.y), layer.blend, layer.opacity * cel.opacity);
            }
        }
    }
};

} // namespace

Result<Picture> decodeAseprite(ByteView file, const Progress& progress) {
    TUFF_TRY(parsed, parse(file));
    Picture picture;
    for (const Frame& frame : parsed.frames) {
        TUFF_TRY(image, Painter{parsed, frame, progress}.paint(-1));
        picture.frames.push_back({std::move(image), frame.milliseconds});
    }
    if (!parsed.squarePixels) {
        picture.warnings.emplace_back("took the picture's pixels as square, which they are not");
    }
    return picture;
}

} // namespace tuff
