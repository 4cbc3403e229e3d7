#pragma once

#include "engine/image/image.hpp"

namespace tuff {

/// Numbered as in Aseprite files.
enum class BlendMode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    Dodge,
    Burn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Colour,
    Luminosity,
    Addition,
    Subtract,
    Divide,
};

/// The product of two values whose unit is 255, rounded as Aseprite does. `value` may be negative.
constexpr int scaledBy(int value, int opacity) {
    const int product = value * opacity + 128;
    return (product + (product >> 8)) >> 8;
}

/// Lays `top` over `below` with Aseprite's arithmetic, to the last bit. `opacity` is from 0 to 255.
Pixel blend(Pixel below, Pixel top, BlendMode mode, int opacity);

} // namespace tuff
