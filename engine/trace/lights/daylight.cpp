#include "engine/trace/lights/daylight.hpp"

#include "engine/trace/rounded_math.hpp"

#include <glm/exponential.hpp>

namespace tuff::trace {
namespace {

/// The optical depths of the whole atmosphere, straight up.
constexpr Spectrum rayleighDepth{0.045F, 0.10F, 0.235F};
constexpr Spectrum ozoneDepth{0.008F, 0.022F, 0.001F};

/// Rozenberg's formula, for the sine of an elevation.
float airMass(float height) {
    return 1 / (height + 0.025F * rounded::exp(-11 * height));
}

} // namespace

Daylight::Daylight(Vector towardsSun, float haze) : towardsSun_(towardsSun) {
    const Spectrum mieDepth = Spectrum(0.8F, 1, 1.25F) * (0.005F + 0.12F * haze);
    const Spectrum scattering = rayleighDepth + mieDepth;
    const Spectrum sunPath = (scattering + ozoneDepth) * (airMass(std::max(towardsSun.y, 0.0F)) - 1);
    sunTint_ =
        rounded::exp(-sunPath) * Spectrum(1, 0.95F, 0.86F) * glm::smoothstep(-0.02F, 0.02F, towardsSun.y);

    const float brightness = 1.3F * glm::smoothstep(-0.22F, 0.3F, towardsSun.y);
    for (int i = 0; i <= bands; ++i) {
        const float height = static_cast<float>(i * i) / (bands * bands);
        const Spectrum scattered =
            (1.0F - rounded::exp(-scattering / (height + 0.14F))) / scattering * brightness;
        // The air high above is lit by a sun that is less red than it is on the ground, where the haze lies.
        const Spectrum path = glm::min(sunPath, 3.0F * glm::sqrt(sunPath + 1e-6F));
        bands_[i] = {scattered * rayleighDepth *
                         rounded::exp(-path * (0.03F + 0.55F * rounded::exp(-5 * height))),
                     scattered * mieDepth * rounded::exp(-path * 0.8F)};
    }
}

} // namespace tuff::trace
