#pragma once

#include "engine/image/picture.hpp"
#include "engine/sprite/raster.hpp"

// What a picture may need before it is a sprite. Tuff offers these, and never does them unasked.
namespace tuff {

/// The colour that most of a picture's corners have, unless they are transparent.
std::optional<Rgb> cornerColour(const Picture& picture);
/// The corner colour of a picture with no transparency, unless that colour is all there is.
std::optional<Rgb> likelyBackground(const Picture& picture);

/// The colour that old games drew their transparency in.
inline constexpr Rgb keyMagenta{255, 0, 255};
/// Whether a picture with no transparency has more than a trace of that.
bool hasMagentaKey(const Picture& picture);

/// The whole factor by which pixel art was enlarged, or 1.
int enlargementOf(const Picture& picture);

/// Which pixels are solid.
struct SolidPixels {
    int alphaThreshold = 16;
    std::optional<Rgb> background;
    /// How far each channel may be from the background's.
    int tolerance = 0;
    /// Takes away only the background that reaches the picture's edge.
    bool keepEnclosed = false;
};

Cutout cutOut(const Image& image, const SolidPixels& solid, MaterialId material);

/// Keeps the middle pixel of each square of `factor`, counted from the top left.
template <class T>
Raster<T> shrunk(Raster<T> plane, int factor) {
    if (factor == 1) {
        return plane;
    }
    Raster<T> small((plane.width + factor - 1) / factor, (plane.height + factor - 1) / factor);
    small.forEach([&](int x, int fromTop) {
        small(x, small.height - 1 - fromTop) =
            plane.at(std::min(x * factor + factor / 2, plane.width - 1),
                     std::max(plane.height - 1 - fromTop * factor - factor / 2, 0));
    });
    return small;
}

} // namespace tuff
