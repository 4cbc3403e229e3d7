#pragma once

#include "engine/core/progress.hpp"
#include "engine/image/image.hpp"

#include <functional>
#include <map>

namespace tuff {

struct ImageFrame {
    Image image;
    int milliseconds = 100;
};

using PictureNotes = std::map<std::string, std::string, std::less<>>;

/// A layer or a group of an Aseprite file.
struct PictureLayer {
    std::string name;
    /// The group around it, or -1.
    int parent = -1;
    /// False also inside a hidden group.
    bool shown = true;
};

/// The decoded content of an image file. In the engine, "picture" always means such a file.
struct Picture {
    /// There is at least one frame. All have one size, and at most `mostPixels` between them.
    std::vector<ImageFrame> frames;
    /// Each pixel's brightness in 16 bits, if the file is a 16-bit PNG. Otherwise it is empty.
    std::vector<std::uint16_t> fineBrightness;
    /// A PNG's text chunks, or an Aseprite file's tags.
    PictureNotes notes;
    Warnings warnings;
    /// Bottom first, with each group before what is in it. Empty for a file that has none.
    std::vector<PictureLayer> layers;
};

/// Decodes a "gif", "bmp", "webp" or "jpeg", which the engine leaves to its host.
using ForeignDecoder = std::function<Result<std::vector<ImageFrame>>(ByteView file, const char* type)>;

/// Goes by content. Safe on untrusted bytes, and fails on a file that is cut short.
Result<Picture> decodePicture(ByteView file, const ForeignDecoder& foreign, const Progress& progress);

/// Whether a file that starts so is a picture. 32 bytes are enough.
bool looksLikePicture(ByteView start);
bool isAseprite(ByteView start);
/// Adobe's palettes share the extension .ase with Aseprite's files.
inline constexpr std::string_view swatchExchangeMagic = "ASEF";
Failure swatchesAreNoPicture();
/// The extensions of the pictures that can be decoded, with their dots.
const std::vector<std::string>& pictureExtensions();

/// Brightness from 0 to the channels' own maximum. A grey keeps its value.
constexpr std::uint32_t brightnessOf(std::uint32_t red, std::uint32_t green, std::uint32_t blue) {
    return (2126 * red + 7152 * green + 722 * blue + 5000) / 10'000;
}

/// A VGA channel, from 0 to 63, as one from 0 to 255.
constexpr std::uint8_t fromSixBits(std::uint8_t channel) {
    return static_cast<std::uint8_t>(channel << 2 | channel >> 4);
}

/// Fails, with a remedy, if there would be no pixels or more than `mostPixels`.
Status checkPixelCount(std::uint64_t width, std::uint64_t height, std::uint64_t frames = 1);

} // namespace tuff
