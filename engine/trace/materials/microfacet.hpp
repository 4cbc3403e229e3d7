#pragma once

#include "engine/trace/sampling.hpp"

// Directions here are in a surface's frame, whose normal is +Z, and point away from it.
namespace tuff::trace {

/// The Trowbridge-Reitz (GGX) distribution of microfacet normals, with Smith's masking.
struct Microfacets {
    /// The square of the roughness.
    float alpha = 1;

    float distribution(Vector half) const {
        const float stretched = (half.x * half.x + half.y * half.y) / (alpha * alpha) + half.z * half.z;
        return 1 / (pi * alpha * alpha * stretched * stretched);
    }
    /// The share of the facets that are seen from a direction with that cosine.
    float masking(float cosine) const {
        return 2 * cosine / (cosine + std::sqrt(alpha * alpha + (1 - alpha * alpha) * cosine * cosine));
    }
    /// A normal among those that are seen from `out`: Dupuy and Benyoub, "Sampling Visible GGX Normals with
    /// Spherical Caps" (2023).
    Vector sampleVisible(Vector out, glm::vec2 u) const {
        const Vector stretched = glm::normalize(out * Vector(alpha, alpha, 1));
        return glm::normalize((sampleCone(u, 1 + stretched.z) + stretched) * Vector(alpha, alpha, 1) +
                              Vector(0, 0, 1e-12F));
    }
};

/// The share of light that goes from Schlick's reflectance at normal incidence to full reflection.
inline float schlickWeight(float cosine) {
    const float rest = 1 - std::min(cosine, 1.0F);
    return rest * rest * rest * rest * rest;
}

/// The share of light that a smooth interface reflects. `eta` is the index beyond it over the index before
/// it.
float fresnelDielectric(float cosine, float eta);

/// The light that facets send back from one bounce: if they reflect all of it, and if they reflect by
/// `schlickWeight`.
glm::vec2 microfacetAlbedo(float cosine, float roughness);

} // namespace tuff::trace
