#pragma once

#include "engine/core/bytes.hpp"

#include <glm/common.hpp>
#include <glm/gtc/packing.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

// Pictures of linear light, which may be brighter than white. Rows run from the top.
namespace tuff {

/// Ward's pixel of Radiance files: three channels that share an exponent.
struct Rgbe {
    glm::vec<3, std::uint8_t> mantissas{0};
    std::uint8_t exponent = 0;

    /// What is negative or no number becomes 0.
    static Rgbe of(glm::vec3 light) {
        for (int channel = 0; channel < 3; ++channel) {
            light[channel] = light[channel] > 0 ? std::min(light[channel], 1e30F) : 0;
        }
        int power = 0;
        const float peak = std::max({light.r, light.g, light.b});
        std::frexp(peak, &power);
        return peak < 1e-30F ? Rgbe()
                             : Rgbe{glm::min(light * std::ldexp(1.0F, 8 - power) + 0.5F, 255.0F),
                                    static_cast<std::uint8_t>(power + 128)};
    }
    glm::vec3 light() const {
        // A float's exponent field, for 2 to the power of exponent - 136. Above 2^64 sums would overflow.
        const auto scale =
            std::bit_cast<float>(static_cast<std::uint32_t>(std::clamp(exponent - 9, 0, 191)) << 23);
        return glm::vec3(mantissas) * scale;
    }
};

struct RgbeImage {
    int width = 0;
    int height = 0;
    std::vector<Rgbe> pixels;
};

/// Red, green, blue and alpha as half floats. The colour is premultiplied.
struct HalfImage {
    int width = 0;
    int height = 0;
    std::vector<std::uint64_t> pixels;

    static HalfImage ofSize(glm::ivec2 size) {
        return {size.x, size.y, std::vector<std::uint64_t>(std::size_t{1} * size.x * size.y)};
    }
    glm::vec4 at(int x, int y) const { return glm::unpackHalf4x16(pixels[x + std::size_t{1} * width * y]); }
    void set(int x, int y, glm::vec4 value) {
        constexpr float largestHalf = 65'000;
        pixels[x + std::size_t{1} * width * y] = glm::packHalf4x16(glm::min(value, largestHalf));
    }
};

/// The most pixels of a picture that is read: those of a 16K panorama.
inline constexpr std::uint64_t mostHdrPixels = std::uint64_t{1} << 27;

} // namespace tuff
