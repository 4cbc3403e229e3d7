#pragma once

#include "engine/trace/sampling.hpp"

namespace tuff::trace {

/// Light that would reach a point from one direction, if nothing were in its way.
struct LightSample {
    Vector direction{0, 1, 0};
    Spectrum radiance{0};
    /// By solid angle. It is 0 if there is no sample.
    float density = 0;
    float distance = farAway;
    /// The instance whose face gives the light, or -1.
    int instance = -1;
};

} // namespace tuff::trace
