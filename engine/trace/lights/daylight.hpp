#pragma once

#include "engine/trace/sampling.hpp"

namespace tuff::trace {

/// A clear sky, from Rayleigh and Mie scattering in a flat atmosphere. Its contrast is lower than a real
/// sky's, so that one exposure suits noon and sunset.
class Daylight {
public:
    /// `haze` is from 0 to 1.
    Daylight(Vector towardsSun, float haze);

    /// What the air leaves of the sun's light, compared with a sun that is overhead.
    Spectrum sunTint() const { return sunTint_; }
    /// Without the sun's disc. Below the horizon it goes on as at the horizon.
    Spectrum radiance(Vector direction) const {
        const float place = std::sqrt(std::max(direction.y, 0.0F)) * bands;
        const int low = std::min(static_cast<int>(place), bands - 1);
        const float within = place - static_cast<float>(low);
        const float cosine = glm::dot(direction, towardsSun_);
        const Band& a = bands_[low];
        const Band& b = bands_[low + 1];
        return glm::mix(a.rayleigh, b.rayleigh, within) * (0.85F + 0.4F * cosine * cosine) +
               glm::mix(a.mie, b.mie, within) * (4 * pi * henyeyGreenstein(cosine, 0.6F));
    }

private:
    static constexpr int bands = 24;
    /// The light at one elevation, before the phase functions.
    struct Band {
        Spectrum rayleigh{0};
        Spectrum mie{0};
    };

    Vector towardsSun_;
    Spectrum sunTint_{1};
    std::array<Band, bands + 1> bands_;
};

} // namespace tuff::trace
