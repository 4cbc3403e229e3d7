#include "engine/image/aseprite/file.hpp"
#include "engine/image/decoders.hpp"
#include "engine/image/frame_tags.hpp"

#include <zlib.h>

#include <algorithm>
#include <tuple>

namespace tuff {
namespace {

using namespace aseprite;

Result<Bytes> unpack(const Grid& grid, int bytesEach) {
    constexpr std::uint64_t bestDeflateRatio = 1032;
    const std::uint64_t cells = std::uint64_t{1} * grid.width * grid.height;
    auto size = static_cast<uLongf>(cells * bytesEach);
    if (cells > mostPixels || size > grid.bytes.size() * (grid.compressed ? bestDeflateRatio : 1)) {
        return fail("a cel is {}", cells > mostPixels ? "too large" : "cut short");
    }
    Bytes bytes(size);
    if (!grid.compressed) {
        std::ranges::copy(grid.bytes.first(size), bytes.begin());
    } else if (size > 0 && (uncompress(bytes.data(), &size, grid.bytes.data(),
                                       static_cast<uLong>(grid.bytes.size())) != Z_OK ||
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

    /// The layers directly in an isolated group, or with -1 in none, that have something to show. Bottom
    /// first.
    std::vector<int> drawingOrder(int owner) const {
        // Above the background, cels go by their layer's place plus their z-index, and then by the z-index.
        std::vector<std::tuple<bool, int, int, int>> keys;
        int place = 0;
        for (int index = owner + 1; index < std::ssize(file.layers); ++index) {
            const Layer& layer = file.layers[index];
            if (layer.owner != owner) {
                continue;
            }
            ++place;
            const auto cel = frame.cels.find(index);
            if (layer.shown && (layer.isolated || cel != frame.cels.end())) {
                const int zIndex = layer.isolated ? 0 : cel->second.zIndex;
                keys.emplace_back(!layer.background, place + zIndex, zIndex, index);
            }
        }
        std::ranges::sort(keys);
        std::vector<int> order(keys.size());
        std::ranges::transform(keys, order.begin(), [](const auto& key) { return std::get<3>(key); });
        return order;
    }

    /// What lies in an isolated group; with -1, everything.
    Result<Image> paint(int owner) const {
        Image canvas{file.width, file.height,
                     std::vector(std::size_t{1} * file.width * file.height, Pixel{{}, 0})};
        for (const int index : drawingOrder(owner)) {
            TUFF_CHECK(progress.status());
            const Layer& layer = file.layers[index];
            if (layer.isolated) {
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
    void layOver(Image& canvas, const Layer& layer, const Cel& cel, std::int64_t width, std::int64_t height,
                 PixelAt pixelAt) const {
        // Aseprite saves a greyscale picture without the modes that work on hue and saturation.
        const bool needsColour = layer.blend >= BlendMode::Hue && layer.blend <= BlendMode::Luminosity;
        const BlendMode mode = needsColour && file.bytesPerPixel == 2 ? BlendMode::Normal : layer.blend;
        const int opacity = scaledBy(cel.opacity, layer.opacity);
        const std::int64_t right = std::min<std::int64_t>(canvas.width, cel.x + width);
        const std::int64_t bottom = std::min<std::int64_t>(canvas.height, cel.y + height);
        for (std::int64_t y = std::max(cel.y, 0); y < bottom; ++y) {
            for (std::int64_t x = std::max(cel.x, 0); x < right; ++x) {
                Pixel& pixel = canvas.pixels[x + y * canvas.width];
                pixel = blend(pixel, pixelAt(x - cel.x, y - cel.y), mode, opacity);
            }
        }
    }
};

Result<Picture> paintFrames(const File& parsed, const Progress& progress) {
    Picture picture;
    for (const Layer& layer : parsed.layers) {
        picture.layers.push_back({layer.name, layer.parent, layer.shown});
    }
    for (const Frame& frame : parsed.frames) {
        TUFF_TRY(image, Painter{parsed, frame, progress}.paint(-1));
        picture.frames.push_back({std::move(image), frame.milliseconds});
    }
    if (!parsed.tags.empty()) {
        picture.notes[frameTagsNote] = textOf(parsed.tags);
    }
    if (!parsed.squarePixels) {
        picture.warnings.emplace_back("took the picture's pixels as square, which they are not");
    }
    return picture;
}

} // namespace

Result<Picture> decodeAseprite(ByteView file, const Progress& progress) {
    TUFF_TRY(parsed, parse(file));
    return paintFrames(parsed, progress);
}

Result<Picture> decodeAsepriteLayers(ByteView file, const std::vector<bool>& shown, std::optional<int> frame,
                                     const Progress& progress) {
    TUFF_TRY(parsed, parse(file));
    for (std::size_t i = 0; i < parsed.layers.size(); ++i) {
        parsed.layers[i].shown = i < shown.size() && shown[i];
    }
    if (frame && *frame < std::ssize(parsed.frames)) {
        parsed.frames = {parsed.frames[*frame]};
    }
    return paintFrames(parsed, progress);
}

} // namespace tuff
