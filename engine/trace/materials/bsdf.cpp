#include "engine/trace/materials/bsdf.hpp"

#include "engine/trace/rounded_math.hpp"

#include <glm/exponential.hpp>

namespace tuff::trace {
namespace {

/// Below this alpha a highlight is too narrow to be found by sampling the lights.
constexpr float sharpestSpreadAlpha = 0.02F;

/// Falls quickly, so that a material which is half glass already looks like glass or water.
float paintShareOf(const Surface& surface) {
    const float opacity = 1 - surface.transparency;
    return opacity * opacity * opacity;
}

/// Less than a reflection's, so that glass of the default roughness is frosted but still shows shapes.
Microfacets refractingFacets(float alpha) {
    return {std::max(0.3F * alpha, 1e-4F)};
}

/// A rough facet may send light to the wrong side, from where the next facet would send it back.
Vector onSide(Vector direction, float side) {
    return glm::normalize(Vector(direction.x, direction.y, side * std::max(std::abs(direction.z), 1e-3F)));
}

} // namespace

Spectrum glassTint(const Surface& surface, Spectrum colour) {
    return rounded::pow(glm::max(colour, leastAlbedo), Spectrum(0.6F * (1 - surface.transparency))) *
           ((1 - paintShareOf(surface)) * (1 - surface.metalness));
}

Bsdf::Bsdf(const Surface& surface, Spectrum colour, Vector out, float eta)
    : out_(out), eta_(eta), facets_{std::max(surface.roughness * surface.roughness, 1e-4F)} {
    diffuse_ = paintOf(surface, colour);
    sharp_ = facets_.alpha < sharpestSpreadAlpha;
    const glm::vec2 single = microfacetAlbedo(out.z, surface.roughness);

    // The coat fades out with the polish, so that the default surface is perfectly matte.
    const float coat = (1 - facets_.alpha * facets_.alpha) * std::min(5 * std::abs(eta - 1), 1.0F);
    const float normalReflectance = (eta - 1) * (eta - 1) / ((eta + 1) * (eta + 1));
    const float belowCoat = 1 - coat * (normalReflectance * single.x + (1 - normalReflectance) * single.y);
    const float metal = surface.metalness;
    const float dielectric = 1 - surface.metalness;
    base_ = metal * diffuse_ + dielectric * coat * normalReflectance;
    grazing_ = metal * (1.0F - diffuse_) + dielectric * coat * (1 - normalReflectance);

    specular_ = base_ * single.x + grazing_ * single.y;
    diffuse_ *=
        dielectric * belowCoat * paintShareOf(surface) + diffuse_ * (metal * std::max(1 - single.x, 0.0F));
    transmitted_ = surface.transparency > 0 ? glassTint(surface, colour) * belowCoat : Spectrum(0);

    const Vector chances(peakOf(diffuse_), peakOf(specular_), peakOf(transmitted_));
    const float all = chances.x + chances.y + chances.z;
    diffuseChance_ = chances.x / all;
    specularChance_ = chances.y / all;
    transmittedChance_ = chances.z / all;
}

void Bsdf::addHighlight(Vector in, Scattering& found) const {
    const Vector half = glm::normalize(in + out_);
    const float density = facets_.distribution(half) * facets_.masking(out_.z) / (4 * out_.z);
    found.value += (base_ + grazing_ * schlickWeight(glm::dot(in, half))) * (density * facets_.masking(in.z));
    found.density += specularChance_ * density;
}

BsdfSample Bsdf::sample(float lobe, glm::vec2 u) const {
    if (lobe < transmittedChance_) {
        const Vector half = refractingFacets(facets_.alpha).sampleVisible(out_, u);
        return {onSide(glm::refract(-out_, half, 1 / eta_), -1), transmitted_ / transmittedChance_};
    }
    const bool highlight = lobe < transmittedChance_ + specularChance_;
    const Vector in =
        highlight ? glm::reflect(-out_, facets_.sampleVisible(out_, u)) : sampleCosineHemisphere(u);
    if (highlight && sharp_) {
        return {onSide(in, 1), specular_ / specularChance_};
    }
    const Scattering found = evaluate(in);
    return found.density > 0 ? BsdfSample{in, found.value / found.density, found.density} : BsdfSample();
}

Vector crossInterface(Vector out, float eta, float roughness, float choice, glm::vec2 u) {
    const Vector half = refractingFacets(roughness * roughness).sampleVisible(out, u);
    return choice < fresnelDielectric(glm::dot(out, half), eta)
               ? onSide(glm::reflect(-out, half), 1)
               : onSide(glm::refract(-out, half, 1 / eta), -1);
}

} // namespace tuff::trace
