#pragma once

#include "engine/document/palette.hpp"
#include "engine/trace/materials/microfacet.hpp"

// Directions here are in a surface's frame, whose normal is +Z, and point away from it.
namespace tuff::trace {

/// What a surface sends along `out` of the light from one direction, with the cosine, and the density with
/// which that direction is sampled.
struct Scattering {
    Spectrum value{0};
    float density = 0;
};

struct BsdfSample {
    Vector direction{0, 0, 1};
    /// The value over the density. It is 0 if the light is absorbed.
    Spectrum weight{0};
    /// 0 for a mirror's reflection and for light that passes through, which `evaluate` leaves out.
    float density = 0;
};

/// Less than the darkest sRGB step.
inline constexpr float leastAlbedo = 1e-4F;

/// Whether a surface scatters by Lambert's law alone.
inline bool isMatte(const Surface& surface) {
    return surface.roughness >= 1 && surface.metalness == 0 && surface.transparency == 0;
}

/// The colour with which a surface reflects. Its own light takes the place of the light that falls on it.
inline Spectrum paintOf(const Surface& surface, Spectrum colour) {
    return glm::max(surface.emission > 0 ? colour * (1 - surface.glowShare()) : colour, leastAlbedo);
}

/// A surface as it is met from outside: metal, and a coat over paint and glass. A white one loses no light:
/// the paint gets all that the coat lets through, and rough metal gets back as a diffuse lobe what its
/// facets scatter among themselves (after Kulla and Conty, 2017).
class Bsdf {
public:
    /// `eta` is the surface's index of refraction over that of what lies before it.
    Bsdf(const Surface& surface, Spectrum colour, Vector out, float eta);

    /// All the light that it sends on. No channel is 0, so light can be divided by it.
    Spectrum albedo() const { return diffuse_ + specular_ + transmitted_; }
    /// Whether one sees other things in it or through it, rather than the surface itself.
    bool showsOthers() const { return sharp_ && diffuseChance_ < 0.5F; }
    /// Whether `evaluate` can give anything.
    bool spreads() const { return !sharp_ || diffuseChance_ > 0.002F; }

    Scattering evaluate(Vector in) const {
        if (in.z <= 0) {
            return {};
        }
        Scattering found{diffuse_ * (in.z / pi), diffuseChance_ * in.z / pi};
        if (specularChance_ > 0 && !sharp_) {
            addHighlight(in, found);
        }
        return found;
    }
    BsdfSample sample(float lobe, glm::vec2 u) const;

private:
    void addHighlight(Vector in, Scattering& found) const;

    Vector out_;
    float eta_;
    Microfacets facets_;
    bool sharp_ = false;
    /// The albedo of each lobe, and the chance that it is sampled.
    Spectrum diffuse_{0};
    Spectrum specular_{0};
    Spectrum transmitted_{0};
    float diffuseChance_ = 1;
    float specularChance_ = 0;
    float transmittedChance_ = 0;
    /// A facet reflects `base_` + `grazing_` * schlickWeight.
    Spectrum base_{0};
    Spectrum grazing_{0};
};

/// What a glass surface lets in of the light that its coat does not reflect.
Spectrum glassTint(const Surface& surface, Spectrum colour);

/// Reflects or refracts at the boundary between two clear media, by Fresnel's equations. It loses no light.
Vector crossInterface(Vector out, float eta, float roughness, float choice, glm::vec2 u);

} // namespace tuff::trace
