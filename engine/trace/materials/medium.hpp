#pragma once

#include "engine/trace/materials/bsdf.hpp"
#include "engine/trace/rounded_math.hpp"

#include <glm/exponential.hpp>

// What happens to light inside glass and clouds. Rates are for a length of one voxel.
namespace tuff::trace {

/// Clouds and fog scatter light somewhat forwards.
inline constexpr float mediumAnisotropy = 0.35F;

/// Scatters light in mid-air, as Bsdf::evaluate does on a surface, but in the scene's frame.
struct PhaseFunction {
    /// The direction of the ray from the camera.
    Vector forwards;
    Spectrum albedo;

    Scattering operator()(Vector direction) const {
        const float density = henyeyGreenstein(glm::dot(forwards, direction), mediumAnisotropy);
        return {albedo * density, density};
    }
};

inline bool isCloud(const Surface& surface) {
    return surface.cloud > 0;
}

inline bool isClear(const Surface& surface) {
    return surface.transparency > 0 || isCloud(surface);
}

/// The rate at which a medium takes light out of a ray, by Beer and Lambert's law. Glass absorbs it, and a
/// cloud scatters it.
inline Spectrum extinctionOf(const Surface& surface, Rgb colour) {
    return isCloud(surface) ? Spectrum(-rounded::log(1 - 0.99F * surface.cloud))
                            : -rounded::log(glm::max(spectrumOf(colour), 0.01F)) * surface.absorption;
}

} // namespace tuff::trace
