#pragma once

#include "engine/core/hash.hpp"
#include "engine/sprite/sources.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/property.hpp"

namespace tuff::test {

inline constexpr Pixel noPixel{{}, 0};

/// Rows from the top, with spaces between them. r, g and b are the test voxels' colours, k is black, w is
/// white, and anything else is transparent.
inline Image imageOf(std::string_view rows) {
    const std::map<char, Rgb> colours{
        {'r', red.colour()}, {'g', green.colour()}, {'b', blue.colour()}, {'k', {}}, {'w', {255, 255, 255}}};
    Image image;
    for (const std::string_view row : splitText(rows, " ")) {
        image.width = static_cast<int>(row.size());
        ++image.height;
        for (const char letter : row) {
            image.pixels.push_back(colours.contains(letter) ? Pixel{colours.at(letter)} : noPixel);
        }
    }
    return image;
}

template <class PixelAt>
Image imageOf(int width, int height, PixelAt pixelAt) {
    Image image{width, height};
    forEachCell({Int3(0), {width, height, 1}},
                [&](Int3 pixel) { image.pixels.push_back(pixelAt(pixel.x, pixel.y)); });
    return image;
}

/// Inside a property: blocks, holes and specks, some of them dark, with at least one solid pixel.
inline Image drawnImage() {
    const Box canvas{Int3(0), {draw(1, 37), draw(1, 21), 1}};
    PlainGrid plain = PlainGrid::drawn(canvas);
    plain.set(drawCell(canvas), red);
    return imageOf(canvas.max.x, canvas.max.y, [&](int x, int y) {
        const Voxel voxel = plain.at({x, y, 0});
        return voxel.solid()
                   ? Pixel{{voxel.colour().r, voxel.colour().g, static_cast<std::uint8_t>(x * 7 + y)}}
                   : noPixel;
    });
}

inline Shared<PictureFile> pictureOf(const std::vector<Image>& frames, const Path& path = "/art/thing.png") {
    Picture picture;
    std::uint64_t fingerprint = 0;
    for (const Image& image : frames) {
        picture.frames.push_back({image, 10 * static_cast<int>(picture.frames.size() + 1)});
        fingerprint = hashBytes(bytesOf(image.pixels), fingerprint + image.width);
    }
    return Shared(PictureFile::of(std::move(picture), path, fingerprint));
}

inline Result<Document> withSprite(const Document& document, const char* operation, SpriteSources sources,
                                   Values options, LayerId layer = LayerId::None) {
    return outcomeOf(document, {operation,
                                {layer},
                                std::move(options),
                                Shared(OperationInput{.pictures = std::move(sources)})})
        .map(&Outcome::document);
}

/// The first layer of the result is the sprite's.
inline Result<Document> imported(const Image& image, Values options = {}) {
    return withSprite({}, "import-sprite", {{PictureRole::Main, pictureOf({image})}}, std::move(options));
}

/// A sprite's voxels, in the grid of its pixels.
inline Volume shapeOf(const Image& image, const char* hint, Values options = {}) {
    options["hint"] = word(hint);
    return volumeIn(imported(image, options).value());
}

inline Values withOneSlice(Values options = {}) {
    options.insert({{"hint", word("flat")}, {"depth", whole(1)}});
    return options;
}

/// What the first voxel on a line of sight looks like.
inline Pixel seenAlong(const Volume& volume, Int3 start, Int3 step, int length = 80) {
    for (int i = 0; i < length; ++i) {
        if (const Voxel voxel = volume.at(start + step * i); voxel.solid()) {
            return {voxel.colour()};
        }
    }
    return noPixel;
}

inline Image frontOf(const Volume& volume, int width, int height) {
    return imageOf(width, height,
                   [&](int x, int y) { return seenAlong(volume, {x, height - 1 - y, 40}, {0, 0, -1}); });
}

inline void writePng(const Path& path, const Image& image) {
    writeFile(path, encodePng(image).value());
}

} // namespace tuff::test
