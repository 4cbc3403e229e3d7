#include "ui/render/lighting.hpp"

#include "engine/trace/lights/sky.hpp"

#include <glm/exponential.hpp>

namespace tuff {

Lighting Lighting::of(const Stage& stage) {
    // The default stage's light on a top face, which is 1 in all.
    constexpr glm::vec3 skyTint{0.94F, 1, 1.1F};
    constexpr float skyShare = 0.54F;
    constexpr float dimmestSky = 0.16F;
    static const trace::Sky usual{Stage()};

    const trace::Sky sky(stage);
    const glm::vec3 sunlight = (1.0F - skyShare * skyTint) / usual.sun().direction().y *
                               sky.sun().irradiance() / usual.sun().irradiance();
    glm::vec3 skylight = skyTint * sky.mean() / usual.mean();
    skylight += skyTint * std::max(dimmestSky - trace::luminance(skylight), 0.0F);
    const float onTop =
        trace::peakOf(skyShare * skylight + sunlight * std::max(sky.sun().direction().y, 0.0F));
    const auto gain = static_cast<float>(std::exp2(stage.exposure));
    const float scale = gain / std::max(onTop, 1.0F);

    const auto shown = [&](double pitch) {
        return glm::sqrt(glm::min(sky.radiance(directionFrom(stage.sunAzimuth + 90, pitch)) * gain, 1.0F));
    };
    return {stage.towardsSun(), sunlight * scale, skylight * scale,
            shown(60),          shown(3),         stage.sky != SkyKind::Uniform};
}

} // namespace tuff
