#pragma once

#include "engine/trace/rounded_math.hpp"
#include "engine/trace/sampling.hpp"

namespace tuff::trace {

/// Fog that thins out exponentially with the height above a floor.
struct Fog {
    /// The extinction at the floor.
    float density = 0;
    float floor = 0;
    /// The climb over which it thins to 1 / e.
    float height = 1;

    /// The optical depth along the start of a ray.
    float depthAlong(const Ray& ray, float length) const {
        const float climb = ray.direction.y * length / height;
        return densityAt(ray.origin) * length * (std::abs(climb) < 1e-4F ? 1 : -std::expm1(-climb) / climb);
    }
    /// The inverse of that, for a depth that the ray reaches.
    float lengthFor(const Ray& ray, float depth) const {
        const float level = depth / densityAt(ray.origin);
        const float climb = ray.direction.y * level / height;
        return level * (std::abs(climb) < 1e-4F ? 1 : -std::log1p(-std::min(climb, 0.999'999F)) / climb);
    }
    float densityAt(Vector point) const {
        return density * rounded::exp(std::clamp((floor - point.y) / height, -40.0F, 0.0F));
    }
};

} // namespace tuff::trace
