#include "engine/image/picture.hpp"

#include "engine/core/text.hpp"
#include "engine/image/decoders.hpp"

#include <algorithm>

namespace tuff {
namespace {

Status cutShortUnless(bool whole) {
    return whole ? Status() : fail("the file is cut short");
}

bool hasAt(ByteView file, std::size_t offset, std::string_view text) {
    return file.size() >= offset && textOf(file).substr(offset).starts_with(text);
}

std::uint64_t u32At(ByteView file, std::size_t offset) {
    ByteReader reader(file);
    reader.take(offset);
    return reader.u32();
}

Status checkGif(ByteView file) {
    ByteReader reader(file);
    const auto skipColours = [&](int flags) { reader.take((flags & 0x80) == 0 ? 0 : 6U << (flags & 7)); };
    reader.take(6);
    const auto [width, height] = reader.read<std::array<std::uint16_t, 2>>();
    const int flags = reader.u8();
    reader.take(2);
    skipColours(flags);
    // Some writers leave out the trailer, so a file may also end after a whole picture.
    bool mayEnd = false;
    std::uint64_t frames = 0;
    while (reader.remaining() > 0) {
        const int block = reader.u8();
        mayEnd = block == ',' || block == ';';
        if (block == ';') {
            break;
        }
        if (block == ',') {
            ++frames;
            reader.take(8);
            skipColours(reader.u8());
        }
        reader.take(1);
        while (!reader.take(reader.u8()).empty()) {
        }
    }
    TUFF_CHECK(cutShortUnless(mayEnd && !reader.overrun()));
    return checkPixelCount(std::max<int>(width, 1), std::max<int>(height, 1), frames);
}

Status checkJpeg(ByteView file) {
    // Segments are skipped up to the first scan, because a thumbnail in one has an end mark of its own.
    ByteReader reader(file);
    reader.take(2);
    while (reader.remaining() > 0 && !hasAt(reader.rest(), 0, "\xFF\xDA")) {
        if (reader.u8() == 0xFF && !hasAt(reader.rest(), 0, "\xFF")) {
            reader.take(1);
            const int high = reader.u8();
            reader.take(std::max(high * 256 + reader.u8() - 2, 0));
        }
    }
    return cutShortUnless(textOf(reader.rest()).find("\xFF\xD9") != std::string_view::npos);
}

/// Qt fills in what is missing from a file without a word, so each type is checked first.
struct ForeignType {
    const char* name;
    Status (*check)(ByteView);
};

std::optional<ForeignType> foreignTypeOf(ByteView file) {
    if (hasAt(file, 0, "GIF8")) {
        return {{"gif", checkGif}};
    }
    if (hasAt(file, 0, "\xFF\xD8\xFF")) {
        return {{"jpeg", checkJpeg}};
    }
    if (hasAt(file, 0, "RIFF") && hasAt(file, 8, "WEBP")) {
        return {{"webp", [](ByteView whole) { return cutShortUnless(u32At(whole, 4) + 8 <= whole.size()); }}};
    }
    if (hasAt(file, 0, "BM") && u32At(file, 14) >= 12 && u32At(file, 14) <= 124) {
        return {{"bmp", [](ByteView whole) { return cutShortUnless(u32At(whole, 2) <= whole.size()); }}};
    }
    return std::nullopt;
}

} // namespace

bool isAseprite(ByteView start) {
    return hasAt(start, 4, "\xE0\xA5");
}

Failure swatchesAreNoPicture() {
    return fail("this is an Adobe swatch list, not a picture or a model; load it as a palette");
}

Status checkPixelCount(std::uint64_t width, std::uint64_t height, std::uint64_t frames) {
    if (width == 0 || height == 0 || frames == 0) {
        return fail("the picture has no pixels");
    }
    if (width * height > mostPixels / frames) {
        return fail("the picture is {} × {}{}, which is more than {} pixels; save a smaller copy", width,
                    height, frames > 1 ? fmt::format(" with {} frames", frames) : "",
                    groupDigits(mostPixels));
    }
    return {};
}

Picture withUnusedAlphaOpaque(Image image) {
    if (std::ranges::count(image.pixels, 0, &Pixel::alpha) == std::ssize(image.pixels)) {
        std::ranges::for_each(image.pixels, [](Pixel& pixel) { pixel.alpha = 255; });
    }
    Picture picture;
    picture.frames.push_back({std::move(image)});
    return picture;
}

Result<Picture> decodePicture(ByteView file, const ForeignDecoder& foreign, const Progress& progress) {
    if (file.empty()) {
        return fail("the file is empty");
    }
    if (hasAt(file, 0, pngMagic)) {
        return decodePngPicture(file);
    }
    if (const std::optional<ForeignType> type = foreignTypeOf(file)) {
        TUFF_CHECK(type->check(file));
        if (hasAt(file, 0, "BM") && isMaskedBmp(file)) {
            return decodeMaskedBmp(file);
        }
        TUFF_TRY(frames, foreign(file, type->name));
        return Picture{std::move(frames)};
    }
    if (isAseprite(file)) {
        return decodeAseprite(file, progress);
    }
    if (looksLikeTga(file)) {
        return decodeTga(file);
    }
    if (hasAt(file, 0, swatchExchangeMagic)) {
        return swatchesAreNoPicture();
    }
    return fail(
        "this is not a picture that can be read; Tuff reads PNG, Aseprite, GIF, BMP, TGA, WebP and JPEG");
}

bool looksLikePicture(ByteView start) {
    return hasAt(start, 0, pngMagic) || foreignTypeOf(start) || isAseprite(start);
}

const std::vector<std::string>& pictureExtensions() {
    static const std::vector<std::string> all{".png", ".aseprite", ".ase", ".gif", ".bmp",
                                              ".tga", ".webp",     ".jpg", ".jpeg"};
    return all;
}

} // namespace tuff
