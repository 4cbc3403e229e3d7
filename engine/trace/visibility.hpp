#pragma once

#include "engine/trace/lights/light_sample.hpp"
#include "engine/trace/scene.hpp"

// What rays meet in a scene.
namespace tuff::trace {

/// The next place on a ray at which the voxel or the ground that it is in changes.
struct Boundary {
    /// Its instance is -1 on the ground. Its voxel is the scene's, which may be another instance's.
    Crossing crossing;
    FacePoint face;
};

/// Returns false if the ray leaves the scene.
bool findBoundary(const Scene& scene, const Ray& ray, Boundary& boundary);

struct Transmittance {
    Spectrum share{0};
    /// The way leads through a surface of glass.
    bool refracted = false;
};

/// How much of a light arrives at a point that lies in `medium`. It passes through glass in a straight line,
/// so glass casts a tinted shadow, and no caustics.
Transmittance transmittanceOf(const Scene& scene, Vector point, Voxel medium, const LightSample& light);

} // namespace tuff::trace
