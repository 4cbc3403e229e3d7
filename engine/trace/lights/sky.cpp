#include "engine/trace/lights/sky.hpp"

namespace tuff::trace {
namespace {

std::optional<Daylight> daylightOf(const Stage& stage) {
    return stage.sky == SkyKind::Daylight
               ? std::optional(Daylight(stage.towardsSun(), static_cast<float>(stage.haze)))
               : std::nullopt;
}

Spectrum skyColourOf(const Stage& stage, bool hasPanorama) {
    if (stage.sky == SkyKind::Picture && stage.skyPicture && !hasPanorama) {
        return stage.skyPicture->mean;
    }
    return stage.sky == SkyKind::Uniform ? spectrumOf(stage.skyColour) : Spectrum(1);
}

} // namespace

Sun::Sun(Vector direction, double size, Spectrum irradiance)
    : frame_(direction), versine_(static_cast<float>(1 - cosineOf(size / 2))),
      density_(1 / (2 * pi * versine_)), irradiance_(irradiance),
      radiance_(irradiance * density_ / (1 - versine_ / 2)) {}

Sky::Sky(const Stage& stage, std::shared_ptr<const Panorama> panorama)
    : daylight_(daylightOf(stage)), panorama_(std::move(panorama)),
      toPanorama_(rotationAbout({0, 1, 0}, -stage.skyRotation)),
      colour_(skyColourOf(stage, panorama_ != nullptr) * static_cast<float>(stage.skyStrength)),
      sun_(stage.towardsSun(), stage.sunSize,
           spectrumOf(stage.sunColour) * (daylight_ ? daylight_->sunTint() : Spectrum(1)) *
               (pi * static_cast<float>(stage.sunStrength))),
      mean_(panorama_ ? panorama_->floorIrradiance() * colour_ / pi : colour_) {
    if (daylight_) {
        constexpr int samples = 233;
        mean_ = Spectrum(0);
        for (int i = 0; i < samples; ++i) {
            const Vector about =
                sampleCosineHemisphere((glm::vec2(i * 144 % samples, i) + 0.5F) / float{samples});
            mean_ += radiance({about.x, about.z, about.y}) / float{samples};
        }
    }
}

LightSample Sky::sample(glm::vec2 u) const {
    const LightSample own = panorama_->sample(u);
    return {own.direction * toPanorama_, own.radiance * colour_, own.density};
}

} // namespace tuff::trace
