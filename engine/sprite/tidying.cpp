#include "engine/sprite/tidying.hpp"

#include <numeric>

namespace tuff {
namespace {

bool sameLook(Pixel a, Pixel b) {
    return a == b || (a.alpha == 0 && b.alpha == 0);
}

bool isBackground(Voxel voxel, Rgb background, int tolerance) {
    const Rgb colour = voxel.colour();
    return voxel.solid() && std::max({std::abs(colour.r - background.r), std::abs(colour.g - background.g),
                                      std::abs(colour.b - background.b)}) <= tolerance;
}

void clearFromEdges(Cutout& cutout, Rgb background, int tolerance) {
    std::vector<std::array<int, 2>> cleared;
    const auto clear = [&](int x, int y) {
        if (isBackground(cutout.at(x, y), background, tolerance)) {
            cutout(x, y) = {};
            cleared.push_back({x, y});
        }
    };
    cutout.forEach([&](int x, int y) {
        if (x == 0 || y == 0 || x == cutout.width - 1 || y == cutout.height - 1) {
            clear(x, y);
        }
    });
    while (!cleared.empty()) {
        const auto [x, y] = cleared.back();
        cleared.pop_back();
        clear(x - 1, y);
        clear(x + 1, y);
        clear(x, y - 1);
        clear(x, y + 1);
    }
}

} // namespace

std::optional<Rgb> cornerColour(const Picture& picture) {
    const Image& image = picture.frames.front().image;
    const std::array corners{image.at(0, 0), image.at(image.width - 1, 0), image.at(0, image.height - 1),
                             image.at(image.width - 1, image.height - 1)};
    const Pixel commonest = *std::ranges::max_element(
        corners, {}, [&](Pixel corner) { return std::ranges::count(corners, corner); });
    return commonest.alpha == 255 ? std::optional(commonest.colour) : std::nullopt;
}

std::optional<Rgb> likelyBackground(const Picture& picture) {
    const std::vector<Pixel>& pixels = picture.frames.front().image.pixels;
    const bool opaque = std::ranges::count(pixels, 255, &Pixel::alpha) == std::ssize(pixels);
    return opaque && std::ranges::count(pixels, pixels.front()) < std::ssize(pixels) ? cornerColour(picture)
                                                                                     : std::nullopt;
}

bool hasMagentaKey(const Picture& picture) {
    const std::vector<Pixel>& pixels = picture.frames.front().image.pixels;
    return 50 * std::ranges::count(pixels, Pixel{keyMagenta}) > std::ssize(pixels) &&
           likelyBackground(picture);
}

int enlargementOf(const Picture& picture) {
    // A few plain blocks fit many factors by chance.
    constexpr int fewestPixels = 4;
    const Image& first = picture.frames.front().image;
    int factor = std::gcd(first.width, first.height);
    for (const ImageFrame& frame : picture.frames) {
        const Image& image = frame.image;
        for (int y = 0; y < image.height && factor > 1; ++y) {
            for (int x = 0; x < image.width; ++x) {
                factor =
                    x > 0 && !sameLook(image.at(x, y), image.at(x - 1, y)) ? std::gcd(factor, x) : factor;
                factor =
                    y > 0 && !sameLook(image.at(x, y), image.at(x, y - 1)) ? std::gcd(factor, y) : factor;
            }
        }
    }
    const bool plain = std::ranges::count(first.pixels, first.at(0, 0)) == std::ssize(first.pixels);
    return !plain && std::max(first.width, first.height) / factor >= fewestPixels ? factor : 1;
}

Cutout cutOut(const Image& image, const SolidPixels& solid, MaterialId material) {
    Cutout cutout(image.width, image.height);
    cutout.forEach([&](int x, int y) {
        const Pixel pixel = image.at(x, image.height - 1 - y);
        cutout(x, y) = pixel.alpha > solid.alphaThreshold ? Voxel(material, pixel.colour) : Voxel();
    });
    if (const std::optional<Rgb> background = solid.background; background && solid.keepEnclosed) {
        clearFromEdges(cutout, *background, solid.tolerance);
    } else if (background) {
        std::ranges::replace_if(
            cutout.values,
            [&, key = *background](Voxel voxel) { return isBackground(voxel, key, solid.tolerance); },
            Voxel());
    }
    return cutout;
}

} // namespace tuff
