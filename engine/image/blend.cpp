#include "engine/image/blend.hpp"

#include "engine/core/coords.hpp"

#include <algorithm>
#include <cmath>

// The modes are those of the W3C's "Compositing and Blending". Each rounding, and the order of the operations
// on real numbers, is Aseprite's, so an equivalent formula would change pixels.
namespace tuff {
namespace {

using enum BlendMode;

/// The quotient of two values whose unit is 255, and at most 255. Nothing divided by nothing is nothing.
int channelQuotient(int dividend, int divisor) {
    if (dividend == 0) {
        return 0;
    }
    return dividend >= divisor ? 255 : (dividend * 255 + divisor / 2) / divisor;
}

int softLight(double below, double top) {
    const double lit = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : std::sqrt(below);
    const double strength = 2 * top - 1;
    const double change = top <= 0.5 ? strength * below * (1 - below) : strength * (lit - below);
    return static_cast<int>(std::lround((below + change) * 255));
}

int blendChannel(BlendMode mode, int below, int top) {
    switch (mode) {
    case Multiply:
        return scaledBy(below, top);
    case Screen:
        return below + top - scaledBy(below, top);
    case Overlay:
        return blendChannel(HardLight, top, below); // NOLINT(readability-suspicious-call-argument)
    case Darken:
        return std::min(below, top);
    case Lighten:
        return std::max(below, top);
    case Dodge:
        return channelQuotient(below, 255 - top);
    case Burn:
        return 255 - channelQuotient(255 - below, top);
    case HardLight:
        return top < 128 ? scaledBy(below, 2 * top) : blendChannel(Screen, below, 2 * top - 255);
    case SoftLight:
        return softLight(below / 255.0, top / 255.0);
    case Difference:
        return std::abs(below - top);
    case Exclusion:
        return below + top - 2 * scaledBy(below, top);
    case Addition:
        return std::min(below + top, 255);
    case Subtract:
        return std::max(below - top, 0);
    case Divide:
        return channelQuotient(below, top);
    default:
        return top;
    }
}

double lowest(Real3 colour) {
    return std::min({colour.x, colour.y, colour.z});
}

double highest(Real3 colour) {
    return std::max({colour.x, colour.y, colour.z});
}

double luminosityOf(Real3 colour) {
    return 0.3 * colour.x + 0.59 * colour.y + 0.11 * colour.z;
}

Real3 withSaturationOf(Real3 colour, Real3 other) {
    const double saturation = highest(other) - lowest(other);
    const double low = lowest(colour);
    const double range = highest(colour) - low;
    Real3 result(0);
    if (range > 0) {
        result = (colour - low) * saturation / range;
        // Of equal highest channels, the last is set and the other is computed, which can differ by a bit.
        int last = 2;
        while (colour[last] != highest(colour)) {
            --last;
        }
        result[last] = saturation;
    }
    // Where green ties for lowest, Aseprite takes one channel as both the lowest and the middle one. The
    // first of the tied channels then keeps its value.
    if (colour.y == low && colour.x == low) {
        result.x = low;
    } else if (colour.y == low && colour.z == low) {
        result.y = low;
    }
    return result;
}

/// Channels that leave 0 to 1 are drawn towards the grey of the same luminosity.
Real3 withLuminosityOf(Real3 colour, Real3 other) {
    colour += luminosityOf(other) - luminosityOf(colour);
    const double grey = luminosityOf(colour);
    const double low = lowest(colour);
    const double high = highest(colour);
    if (low < 0 && low < grey) {
        colour = grey + (colour - grey) * grey / (grey - low);
    }
    if (high > 1 && high > grey) {
        colour = grey + (colour - grey) * (1 - grey) / (high - grey);
    }
    return colour;
}

template <class Function>
Rgb combineChannels(Rgb first, Rgb second, Function function) {
    return {static_cast<std::uint8_t>(function(first.r, second.r)),
            static_cast<std::uint8_t>(function(first.g, second.g)),
            static_cast<std::uint8_t>(function(first.b, second.b))};
}

Real3 fractionsOf(Rgb colour) {
    return Real3(colour.r, colour.g, colour.b) / 255.0;
}

Rgb truncatedColour(Real3 fractions) {
    const auto byte = [](double fraction) {
        return static_cast<std::uint8_t>(std::clamp(fraction, 0.0, 1.0) * 255);
    };
    return {byte(fractions.x), byte(fractions.y), byte(fractions.z)};
}

Rgb blendColour(BlendMode mode, Rgb below, Rgb top) {
    const Real3 under = fractionsOf(below);
    const Real3 over = fractionsOf(top);
    switch (mode) {
    case Hue:
        return truncatedColour(withLuminosityOf(withSaturationOf(over, under), under));
    case Saturation:
        return truncatedColour(withLuminosityOf(withSaturationOf(under, over), under));
    case Colour:
        return truncatedColour(withLuminosityOf(over, under));
    case Luminosity:
        return truncatedColour(withLuminosityOf(under, over));
    default:
        return combineChannels(below, top, [mode](int a, int b) { return blendChannel(mode, a, b); });
    }
}

} // namespace

Pixel blend(Pixel below, Pixel top, BlendMode mode, int opacity) {
    const int cover = scaledBy(top.alpha, opacity);
    if (cover == 0) {
        return below;
    }
    if (below.alpha == 0 || (cover == 255 && mode == Normal)) {
        return {top.colour, static_cast<std::uint8_t>(cover)};
    }
    const int alpha = cover + below.alpha - scaledBy(below.alpha, cover);
    const auto laidOver = [&](Rgb colour) {
        return combineChannels(below.colour, colour,
                               [&](int from, int to) { return from + (to - from) * cover / alpha; });
    };
    Rgb colour = laidOver(top.colour);
    if (mode != Normal) {
        // The normal result moves towards the mode's twice: by the backdrop's alpha, then by both alphas.
        const Rgb blended = laidOver(blendColour(mode, below.colour, top.colour));
        for (const int share : {int{below.alpha}, scaledBy(below.alpha, cover)}) {
            colour = combineChannels(colour, blended,
                                     [share](int from, int to) { return from + scaledBy(to - from, share); });
        }
    }
    return {colour, static_cast<std::uint8_t>(alpha)};
}

} // namespace tuff
