#include "engine/trace/fog_light.hpp"

#include "engine/trace/light_sampling.hpp"
#include "engine/trace/materials/medium.hpp"
#include "engine/trace/rounded_math.hpp"
#include "engine/trace/visibility.hpp"

namespace tuff::trace {

FogSample sampleFog(const Scene& scene, const Camera& camera, const Ray& fromCamera, float length,
                    float brightest, Sampler& sampler) {
    const Fog& fog = scene.fog;
    // It begins at the subject, so that a long lens does not see more of it than a short one.
    const float start =
        std::max(glm::dot(scene.centre - fromCamera.origin, fromCamera.direction) - scene.radius, 0.0F);
    const Ray ray{fromCamera.at(start), fromCamera.direction};
    const float toFloor = ray.direction.y < 0 ? (fog.floor - ray.origin.y) / ray.direction.y : farAway;
    const float depth =
        fog.depthAlong(ray, std::max(std::min({length - start, toFloor, 40 * scene.radius}), 0.0F));
    if (depth <= 0) {
        return {};
    }
    const float clear = std::max(rounded::exp(-depth), 1e-3F);
    const Vector point = ray.at(fog.lengthFor(ray, -rounded::log(1 - sampler.number() * (1 - clear))));

    const Vector up = sampleCosineHemisphere(sampler.pair());
    Spectrum light = scene.sky.mean() * transmittanceOf(scene, point, {}, {{up.x, up.z, up.y}}).share;
    const PhaseFunction phase{ray.direction, Spectrum(1)};
    forEachLightSample(scene, &camera, {point}, sampler, [&](const LightSample& sample, LightKind kind) {
        if (sample.density > 0 && kind != LightKind::Sky) {
            light += glm::min(phase(sample.direction).value * sample.radiance / sample.density, brightest) *
                     transmittanceOf(scene, point, {}, sample).share;
        }
    });
    return {clear, light * spectrumOf(scene.stage.fogColour) * (1 - clear)};
}

} // namespace tuff::trace
