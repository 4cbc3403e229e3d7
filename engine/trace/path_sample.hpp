#pragma once

#include "engine/trace/sampling.hpp"

namespace tuff::trace {

/// What a pixel's light is kept apart by: the axis that a face looks along, the ground, and the fog before
/// them.
enum class Plane : std::uint8_t { X, Y, Z, Ground, Fog, None };
inline constexpr int planeCount = 5;

/// The light along one ray, split up so that its noise can be filtered and its edges cannot.
struct PathSample {
    /// What is seen directly of the sky and of glow. It has no noise.
    Spectrum seen{0};
    /// 0 where a transparent background shows.
    float alpha = 1;

    /// The first face on the ray: its normal, and its distance from the origin along that.
    Plane plane = Plane::None;
    Vector normal{0};
    float offset = 0;
    /// In front of the camera.
    float depth = farAway;
    /// The colour of that face, or of what shows in it or through it.
    Spectrum albedo{1};
    /// The face is of glass or cloud. What shows in it is then a matter of chance, so the albedo has noise
    /// too.
    bool clear = false;
    /// The light that comes from it: straight from the sun and the headlamp, which has sharp shadows, and the
    /// rest.
    Spectrum direct{0};
    Spectrum indirect{0};

    /// What the fog adds.
    bool foggy = false;
    Spectrum fogLight{0};
};

} // namespace tuff::trace
