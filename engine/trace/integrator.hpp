#pragma once

#include "engine/trace/camera.hpp"
#include "engine/trace/path_sample.hpp"
#include "engine/trace/sampler.hpp"

namespace tuff::trace {

/// A path tracer with next event estimation and multiple importance sampling. It gives up a little accuracy
/// for pictures without fireflies: glass casts no caustics, mirrors are rough for light that has been
/// scattered already, and rare bright paths of several bounces are dimmed.
class Integrator {
public:
    /// The scene must outlive it. Without a camera there is no headlamp.
    Integrator(const Scene& scene, const Camera* camera);

    /// The light along a ray from the camera.
    PathSample trace(const Ray& ray, Sampler& sampler) const;
    /// The light that a white, matte face would send out from a point.
    PathSample illuminate(Vector point, Vector normal, Sampler& sampler) const;

private:
    class Path;

    const Scene& scene_;
    const Camera* camera_;
    Surface ground_;
    Spectrum groundColour_;
    /// The brightest light of one path, as a multiple of the albedo that it starts on.
    float brightest_;
    /// The distances from the subject between which the ground fades into the sky.
    glm::vec2 groundFade_{0};
};

} // namespace tuff::trace
