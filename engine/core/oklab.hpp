#pragma once

#include "engine/core/colour.hpp"
#include "engine/core/coords.hpp"

// Oklab, from Ottosson, "A perceptual color space for image processing" (2020). x is lightness from 0 to 1,
// and distances follow how different two colours look.
namespace tuff {

Real3 toOklab(Rgb colour);
/// Channels beyond sRGB are clamped.
Rgb fromOklab(Real3 lab);

Real3 toLinearLight(Rgb colour);
/// Channels are clamped to 0 to 1, and must be numbers.
Rgb fromLinearLight(Real3 light);

/// Mixes sRGB channels, as paint programs do for opacity.
inline Rgb mixColours(Rgb from, Rgb to, double amount) {
    const auto mix = [amount](int a, int b) {
        return static_cast<std::uint8_t>(std::lround(a + (b - a) * amount));
    };
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b)};
}

} // namespace tuff
