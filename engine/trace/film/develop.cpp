#include "engine/trace/film/develop.hpp"

#include "engine/core/parallel.hpp"
#include "engine/trace/film/bloom.hpp"
#include "engine/trace/sampler.hpp"

#include <optional>

namespace tuff::trace {
namespace {

/// Leaves the artist's colours as they are up to a shoulder. Brighter light keeps its hue, and pales towards
/// white.
Spectrum filmic(Spectrum light) {
    constexpr float shoulder = 0.62F;
    constexpr float room = 1 - shoulder;
    const float peak = peakOf(light);
    if (peak <= shoulder) {
        return light;
    }
    const float shown = 1 - room * room / (peak - shoulder + room);
    return glm::mix(Spectrum(shown), light * (shown / peak), 1 / (1 + 0.09F * (peak - shown)));
}

/// From light between 0 and 1 to an sRGB level between 0 and 255, not yet rounded.
float srgbLevel(float light) {
    constexpr int steps = 1024;
    // By the square root of the light, along which the curve is nearly straight.
    static const auto table = [] {
        std::array<float, steps + 2> levels{};
        for (int i = 0; i < steps + 2; ++i) {
            const double linear = 1.0 * i * i / (steps * steps);
            levels[i] = static_cast<float>(
                255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055));
        }
        return levels;
    }();
    const float place = light > 0 ? std::sqrt(std::min(light, 1.0F)) * steps : 0;
    const auto low = static_cast<int>(place);
    return glm::mix(table[low], table[low + 1], place - static_cast<float>(low));
}

/// `rounding` is from 0 to 1.
Pixel encodedPixel(Spectrum light, float alpha, float rounding) {
    const auto level = [&](float channel) {
        return static_cast<std::uint8_t>(std::min(srgbLevel(channel) + rounding, 255.0F));
    };
    return {{level(light.r), level(light.g), level(light.b)},
            static_cast<std::uint8_t>(std::lround(255 * alpha))};
}

} // namespace

Image develop(const HalfImage& light, const Stage& stage) {
    const std::optional<Bloom> bloom = stage.bloom > 0 ? std::optional(Bloom(light)) : std::nullopt;
    const glm::vec2 size(light.width, light.height);
    const bool isFilmic = stage.toneMap == ToneMap::Filmic;
    Image image{light.width, light.height, std::vector<Pixel>(light.pixels.size())};
    parallelFor(light.height, [&](std::size_t y) {
        for (int x = 0; x < light.width; ++x) {
            const glm::vec2 place = (glm::vec2(x, y) + 0.5F) / size;
            const Spectrum halo =
                bloom && !bloom->empty() ? bloom->at(place) * static_cast<float>(stage.bloom) : Spectrum(0);
            const glm::vec4 own = light.at(x, static_cast<int>(y));
            const float alpha = std::clamp(own.a + peakOf(halo), 0.0F, 1.0F);
            const float outwards = 2 * glm::dot(place - 0.5F, place - 0.5F);
            const float shade =
                1 / (1 + 3 * static_cast<float>(stage.vignette) * outwards * std::sqrt(outwards));
            const Spectrum straight = (Spectrum(own) + halo) * (shade / std::max(alpha, 1e-4F));
            // The dither hides the steps in a sky, a halo or a vignette.
            const float dither =
                static_cast<float>(Sampler::mixBits(static_cast<std::uint32_t>(x + y * longestPictureSide)) >>
                                   24) /
                256;
            image.pixels[x + y * light.width] = isFilmic ? encodedPixel(filmic(straight), alpha, dither)
                                                         : encodedPixel(straight, alpha, 0.5F);
        }
    });
    return image;
}

} // namespace tuff::trace
