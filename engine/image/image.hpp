#pragma once

#include "engine/core/bytes.hpp"
#include "engine/core/colour.hpp"
#include "engine/core/error.hpp"

namespace tuff {

struct Pixel {
    Rgb colour;
    /// Straight alpha: the colour is not premultiplied.
    std::uint8_t alpha = 255;

    bool operator==(const Pixel&) const = default;
};

/// Rows run from the top.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels;

    const Pixel& at(int x, int y) const { return pixels[x + std::size_t{1} * width * y]; }
    bool operator==(const Image&) const = default;
};

inline constexpr std::string_view pngMagic = "\x89PNG";
inline constexpr std::uint64_t mostPixels = std::uint64_t{1} << 26;

/// Decodes a PNG of any colour type and depth to its stored values, with no gamma correction. Safe on
/// untrusted bytes.
Result<Image> decodePng(ByteView file);
Result<Bytes> encodePng(const Image& image);

} // namespace tuff
