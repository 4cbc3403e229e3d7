#pragma once

#include "engine/trace/lights/daylight.hpp"
#include "engine/trace/lights/panorama.hpp"

#include <glm/mat3x3.hpp>

#include <memory>
#include <optional>

namespace tuff::trace {

/// A disc that is infinitely far away.
class Sun {
public:
    /// `irradiance` is on a face that looks at it, and `size` the angle across it in degrees.
    Sun(Vector direction, double size, Spectrum irradiance);

    bool shines() const { return peakOf(irradiance_) > 0; }
    Vector direction() const { return frame_.normal(); }
    Spectrum irradiance() const { return irradiance_; }

    LightSample sample(glm::vec2 u) const {
        return {frame_.toWorld(sampleCone(u, versine_)), radiance_, density_};
    }
    bool covers(Vector direction) const {
        const Vector off = direction - frame_.normal();
        return glm::dot(off, off) < 2 * versine_;
    }
    /// These hold where it `covers`.
    Spectrum radiance() const { return radiance_; }
    float density() const { return density_; }

private:
    Frame frame_;
    float versine_;
    float density_;
    Spectrum irradiance_;
    Spectrum radiance_;
};

/// All the light that comes from beyond the scene.
class Sky {
public:
    /// Without its `panorama`, a sky picture counts as one colour.
    explicit Sky(const Stage& stage, std::shared_ptr<const Panorama> panorama = {});

    const Sun& sun() const { return sun_; }
    /// Without the sun.
    Spectrum radiance(Vector direction) const {
        if (daylight_) {
            return daylight_->radiance(direction) * colour_;
        }
        return panorama_ ? panorama_->radiance(toPanorama_ * direction) * colour_ : colour_;
    }
    /// The even sky that would light a floor alike.
    Spectrum mean() const { return mean_; }

    /// Only a picture varies enough to be sampled as a light.
    bool isSampled() const { return panorama_ != nullptr; }
    LightSample sample(glm::vec2 u) const;
    float density(Vector direction) const { return panorama_->density(toPanorama_ * direction); }

private:
    std::optional<Daylight> daylight_;
    std::shared_ptr<const Panorama> panorama_;
    glm::mat3 toPanorama_;
    /// It multiplies the daylight or the panorama.
    Spectrum colour_;
    Sun sun_;
    Spectrum mean_;
};

} // namespace tuff::trace
