#pragma once

#include "engine/trace/camera.hpp"
#include "engine/trace/sampler.hpp"

namespace tuff::trace {

struct FogSample {
    /// What the fog leaves of the light behind it. It is never 0.
    float transmittance = 1;
    Spectrum light{0};
};

/// What fog does to the start of a ray from the camera. It scatters light once, which gives shafts and halos,
/// and casts no shadow. No light counts for more than `brightest`.
FogSample sampleFog(const Scene& scene, const Camera& camera, const Ray& fromCamera, float length,
                    float brightest, Sampler& sampler);

} // namespace tuff::trace
