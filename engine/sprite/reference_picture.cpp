#include "engine/sprite/reference_picture.hpp"

#include "engine/image/box_filter.hpp"

#include <algorithm>
#include <optional>

namespace tuff {
namespace {

/// How many of the file's pixels make one pixel of the art. Nothing if it is no pixel art.
std::optional<int> pixelArtFactorOf(const PictureFile& file) {
    const Image& image = file.picture.frames.front().image;
    const int longest = std::max(image.width, image.height);
    const int factor = longest <= longestPixelArtSide ? 1 : file.enlargement;
    return longest / factor <= longestPixelArtSide ? std::optional(factor) : std::nullopt;
}

} // namespace

Result<Image> referenceImageOf(const PictureFile& file, Progress& progress) {
    const Image& image = file.picture.frames.front().image;
    const std::optional<int> factor = pixelArtFactorOf(file);
    return reducedToFit(image, factor ? std::max(image.width, image.height) / *factor : longestReferenceSide,
                        progress);
}

int defaultReferenceHeight(const PictureFile& file) {
    constexpr int photographHeight = 64;
    const int height = file.picture.frames.front().image.height;
    const std::optional<int> factor = pixelArtFactorOf(file);
    return factor ? height / *factor : std::min(height, photographHeight);
}

Result<Image> decodeReference(ByteView png, Progress& progress) {
    TUFF_TRY(image, decodePng(png));
    return reducedToFit(image, longestReferenceSide, progress);
}

} // namespace tuff
