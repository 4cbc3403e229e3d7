#pragma once

#include "engine/core/colour.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

// Vectors, light, and the maps from the unit square to discs and directions.
namespace tuff::trace {

using Vector = glm::vec3;
/// Linear red, green and blue.
using Spectrum = glm::vec3;

inline constexpr float pi = std::numbers::pi_v<float>;
/// Stands for no end. It stays finite when it is added to.
inline constexpr float farAway = 1e30F;

/// Its direction has length one.
struct Ray {
    Vector origin{0};
    Vector direction{0, 0, -1};

    Vector at(float distance) const { return origin + direction * distance; }
};

inline float luminance(Spectrum light) {
    return glm::dot(light, Spectrum(0.2126F, 0.7152F, 0.0722F));
}

inline float meanSquare(Spectrum light) {
    return glm::dot(light, light) * (1.0F / 3);
}

inline float peakOf(Vector values) {
    return glm::max(values.x, glm::max(values.y, values.z));
}

/// GLM's abs is compiled to branches, which rays take at random.
inline Vector magnitudes(Vector values) {
    return {std::abs(values.x), std::abs(values.y), std::abs(values.z)};
}

inline Spectrum spectrumOf(Rgb colour) {
    return {linearLight(colour.r), linearLight(colour.g), linearLight(colour.b)};
}

/// Veach's weight for a sample of one strategy beside another, from their densities.
inline float powerHeuristic(float own, float other) {
    const float ratio = other / own;
    return 1 / (1 + ratio * ratio);
}

/// The point of the unit circle at a share of a turn, from 0 to 1. Its angle is good to 0.01 degrees, and it
/// takes a fraction of the time of sine and cosine.
inline glm::vec2 onCircle(float turn) {
    // Taylor's series for half the angle, and then the double-angle formulas.
    const float x = (turn - 0.5F) * pi;
    const float xx = x * x;
    const float sine =
        x * (1 + xx * (-1.0F / 6 + xx * (1.0F / 120 + xx * (-1.0F / 5040 + xx * (1.0F / 362'880)))));
    const float cosine = 1 + xx * (-0.5F + xx * (1.0F / 24 + xx * (-1.0F / 720 + xx * (1.0F / 40'320))));
    return {2 * sine * sine - 1, -2 * sine * cosine};
}

inline glm::vec2 sampleDisc(glm::vec2 u) {
    return onCircle(u.x) * std::sqrt(u.y);
}

/// About +Z, with the density z / π.
inline Vector sampleCosineHemisphere(glm::vec2 u) {
    return {sampleDisc(u), std::sqrt(1 - u.y)};
}

/// Evenly within the cone about +Z whose cosine is 1 - `versine`.
inline Vector sampleCone(glm::vec2 u, float versine) {
    const float drop = u.y * versine;
    return {onCircle(u.x) * std::sqrt(drop * (2 - drop)), 1 - drop};
}

/// The Henyey-Greenstein phase function, for the cosine of the angle by which light is turned.
inline float henyeyGreenstein(float cosine, float g) {
    const float base = 1 + g * g - 2 * g * cosine;
    return (1 - g * g) / (4 * pi * base * std::sqrt(base));
}

/// About +Z, with that density. `g` is not 0.
inline Vector sampleHenyeyGreenstein(glm::vec2 u, float g) {
    const float term = (1 - g * g) / (1 - g + 2 * g * u.y);
    const float cosine = std::clamp((1 + g * g - term * term) / (2 * g), -1.0F, 1.0F);
    return {onCircle(u.x) * std::sqrt(1 - cosine * cosine), cosine};
}

/// An orthonormal basis whose Z is a given unit vector, after Duff et al. (2017).
class Frame {
public:
    explicit Frame(Vector z) : z_(z) {
        const float sign = std::copysign(1.0F, z.z);
        const float a = -1 / (sign + z.z);
        const float b = z.x * z.y * a;
        x_ = {1 + sign * z.x * z.x * a, sign * b, -sign * z.x};
        y_ = {b, sign + z.y * z.y * a, -z.y};
    }

    Vector normal() const { return z_; }
    Vector toWorld(Vector local) const { return x_ * local.x + y_ * local.y + z_ * local.z; }
    Vector toLocal(Vector world) const {
        return {glm::dot(x_, world), glm::dot(y_, world), glm::dot(z_, world)};
    }

private:
    Vector x_{0};
    Vector y_{0};
    Vector z_;
};

} // namespace tuff::trace
