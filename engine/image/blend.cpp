#include "engine/image/blend.hpp"

#include "engine/core/coords.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace tuff {
namespace {

using enum BlendMode;

double blendChannel(BlendMode mode, double below, double top) {
    constexpr double tiny = 1e-9;
    switch (mode) {
    case Multiply:
        return below * top;
    case Screen:
        return below + top - below * top;
    case Overlay:
        return blendChannel(HardLight, top, below); // NOLINT(readability-suspicious-call-argument)
    case Darken:
        return std::min(below, top);
    case Lighten:
        return std::max(below, top);
    case Dodge:
        return below / std::max(1 - top, tiny);
    case Burn:
        return 1 - (1 - below) / std::max(top, tiny);
    case HardLight:
        return top <= 0.5 ? below * 2 * top : blendChannel(Screen, below, 2 * top - 1);
    case SoftLight: {
        const double lit = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : std::sqrt(below);
        return below + (2 * top - 1) * (top <= 0.5 ? below * (1 - below) : lit - below);
    }
    case Difference:
        return std::abs(below - top);
    case Exclusion:
        return below + top - 2 * below * top;
    case Addition:
        return below + top;
    case Subtract:
        return below - top;
    case Divide:
        return below / std::max(top, tiny);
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

Real3 withSaturationOf(Real3 colour, Real3 other) {
    const double range = highest(colour) - lowest(colour);
    return range == 0 ? Real3(0) : (colour - lowest(colour)) * (highest(other) - lowest(other)) / range;
}

Real3 withLuminosityOf(Real3 colour, Real3 other) {
    const Real3 weights(0.3, 0.59, 0.11);
    const double luminosity = glm::dot(other, weights);
    const Real3 chroma = colour - glm::dot(colour, weights);
    const double room = std::min({1.0, luminosity / std::max(-lowest(chroma), 1e-9),
                                  (1 - luminosity) / std::max(highest(chroma), 1e-9)});
    return luminosity + chroma * room;
}

Real3 blendColour(BlendMode mode, Real3 under, Real3 over) {
    switch (mode) {
    case Hue:
        return withLuminosityOf(withSaturationOf(over, under), under);
    case Saturation:
        return withLuminosityOf(withSaturationOf(under, over), under);
    case Colour:
        return withLuminosityOf(over, under);
    case Luminosity:
        return withLuminosityOf(under, over);
    default:
        return {blendChannel(mode, under.x, over.x), blendChannel(mode, under.y, over.y),
                blendChannel(mode, under.z, over.z)};
    }
}

Real3 fractionsOf(Rgb colour) {
    return Real3(colour.r, colour.g, colour.b) / 255.0;
}

std::uint8_t byteOf(double fraction) {
    return static_cast<std::uint8_t>(std::lround(fraction * 255));
}

} // namespace

Pixel blend(Pixel below, Pixel top, BlendMode mode, double opacity) {
    const double cover = top.alpha / 255.0 * opacity;
    if (cover == 0 || (cover == 1 && mode == Normal)) {
        return cover == 0 ? below : top;
    }
    const double backing = below.alpha / 255.0;
    const Real3 under = fractionsOf(below.colour);
    const Real3 over = fractionsOf(top.colour);
    const Real3 blended = glm::mix(over, glm::clamp(blendColour(mode, under, over), 0.0, 1.0), backing);
    const double alpha = cover + backing * (1 - cover);
    const Real3 colour = glm::mix(under, blended, cover / alpha);
    return {{byteOf(colour.x), byteOf(colour.y), byteOf(colour.z)}, byteOf(alpha)};
}

} // namespace tuff
