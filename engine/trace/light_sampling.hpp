#pragma once

#include "engine/trace/camera.hpp"
#include "engine/trace/sampler.hpp"

namespace tuff::trace {

enum class LightKind { Sun, Sky, Glow, Headlamp };

/// Calls `take` with one sample of each kind of light that the scene has, and that kind. An even sky and
/// daylight are left to the rays that bounce. Without a camera there is no headlamp.
template <class Take>
void forEachLightSample(const Scene& scene, const Camera* camera, const Receiver& receiver, Sampler& sampler,
                        const Take& take) {
    if (scene.sky.sun().shines()) {
        take(scene.sky.sun().sample(sampler.pair()), LightKind::Sun);
    }
    if (scene.sky.isSampled()) {
        take(scene.sky.sample(sampler.pair()), LightKind::Sky);
    }
    if (!scene.model->lights.empty() && scene.stage.glowStrength > 0) {
        const float choice = sampler.number();
        LightSample glow = scene.model->lights.sample(receiver, choice, sampler.pair());
        glow.radiance *= static_cast<float>(scene.stage.glowStrength);
        take(glow, LightKind::Glow);
    }
    if (scene.stage.headlamp > 0 && camera) {
        constexpr Spectrum warm{1, 0.92F, 0.8F};
        const Vector away = camera->lampPosition() - receiver.point;
        const float distance = std::max(glm::length(away), 1e-3F);
        const float reaches = distance / camera->lampReach();
        take({away / distance,
              warm * (pi * static_cast<float>(scene.stage.headlamp) / (1 + reaches * reaches)), 1, distance},
             LightKind::Headlamp);
    }
}

} // namespace tuff::trace
