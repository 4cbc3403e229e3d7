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

/// Lays `top` over `below`, by the formulas of the W3C's "Compositing and Blending". `opacity` is from 0
/// to 1.
Pixel blend(Pixel below, Pixel top, BlendMode mode, double opacity);

} // namespace tuff
