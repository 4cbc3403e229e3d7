#include "engine/trace/visibility.hpp"

#include "engine/trace/materials/bsdf.hpp"
#include "engine/trace/materials/medium.hpp"
#include "engine/trace/rounded_math.hpp"

namespace tuff::trace {
namespace {

/// A shadow ray that has crossed this many boundaries counts as blocked.
constexpr int mostShadowBoundaries = 48;

/// Where instances touch or overlap, what lies beyond a clear voxel's face may be another one's.
void describeCrossing(const Geometry& geometry, const Ray& ray, Boundary& boundary) {
    Crossing& crossing = boundary.crossing;
    boundary.face = geometry.faceOf(ray, crossing);
    if (geometry.instances().size() > 1 &&
        (!crossing.voxel.solid() || geometry.clearMaterials()[crossing.voxel.material()])) {
        crossing.voxel = geometry.voxelAt(boundary.face.point - boundary.face.normal * geometry.epsilon());
    }
}

/// Whether a crossing is at the light itself, and not at a face of another instance that covers it.
bool endsAt(const LightSample& light, const Crossing& crossing, float epsilon) {
    return crossing.instance == light.instance && crossing.distance > light.distance * 0.9999F - 4 * epsilon;
}

/// What gets past the surface of glass. Anything else leaves light as it is.
Spectrum tintOf(const Scene& scene, Voxel voxel) {
    const Surface& surface = scene.surfaceOf(voxel);
    return voxel.solid() && !isCloud(surface) ? glassTint(surface, spectrumOf(voxel.colour())) * 0.94F
                                              : Spectrum(1);
}

[[gnu::noinline]] Transmittance throughMedia(const Scene& scene, Ray ray, Voxel medium, LightSample light) {
    const Geometry& geometry = scene.geometry();
    Transmittance found{Spectrum(1)};
    const auto isGlass = [&](Voxel voxel) { return voxel.solid() && !isCloud(scene.surfaceOf(voxel)); };
    const auto isOpaque = [&](Voxel voxel) { return voxel.solid() && !isClear(scene.surfaceOf(voxel)); };
    for (int count = 0; count < mostShadowBoundaries && peakOf(found.share) > 1e-3F; ++count) {
        Boundary boundary;
        const bool crosses = geometry.cross(ray, light.distance + geometry.epsilon(), boundary.crossing);
        if (medium.solid()) {
            found.share *= rounded::exp(-extinctionOf(scene.surfaceOf(medium), medium.colour()) *
                                        std::min(boundary.crossing.distance, 2 * scene.radius));
        }
        if (!crosses || endsAt(light, boundary.crossing, geometry.epsilon())) {
            return found;
        }
        describeCrossing(geometry, ray, boundary);
        const Voxel beyond = boundary.crossing.voxel;
        if (isOpaque(beyond) || isOpaque(boundary.crossing.from)) {
            break;
        }
        if (beyond.material() != medium.material()) {
            // Each body of glass tints the light once, whichever end of the way lies in it.
            found.share *= tintOf(scene, found.refracted ? Voxel() : medium) * tintOf(scene, beyond);
            found.refracted = found.refracted || isGlass(medium) || isGlass(beyond);
        }
        medium = beyond;
        const Vector next = boundary.face.point - boundary.face.normal * geometry.epsilon();
        if (light.distance < farAway) {
            const Vector rest = ray.at(light.distance) - next;
            if (glm::dot(rest, ray.direction) <= geometry.epsilon()) {
                return found;
            }
            light.distance = glm::length(rest);
            ray.direction = rest / light.distance;
        }
        ray.origin = next;
    }
    return {};
}

} // namespace

bool findBoundary(const Scene& scene, const Ray& ray, Boundary& boundary) {
    const Geometry& geometry = scene.geometry();
    const bool meetsGround = scene.stage.ground && ray.direction.y < -1e-6F && ray.origin.y > scene.floor;
    const float toGround = meetsGround ? (scene.floor - ray.origin.y) / ray.direction.y : farAway;
    // The ground wins over the underside of glass that stands on it.
    if (geometry.cross(ray, meetsGround ? toGround + geometry.epsilon() / 2 / ray.direction.y : farAway,
                       boundary.crossing)) {
        describeCrossing(geometry, ray, boundary);
        return true;
    }
    boundary = {{{.distance = toGround}, -1}, {ray.at(toGround)}};
    boundary.face.point.y = scene.floor;
    return meetsGround;
}

Transmittance transmittanceOf(const Scene& scene, Vector point, Voxel medium, const LightSample& light) {
    if (scene.stage.ground && light.direction.y < 0 && light.distance >= farAway) {
        return {};
    }
    const Ray ray{point, light.direction};
    if (scene.model->hasMedia) {
        return throughMedia(scene, ray, medium, light);
    }
    const float epsilon = scene.geometry().epsilon();
    Crossing crossing;
    const bool open =
        !scene.geometry().cross(ray, light.distance + epsilon, crossing) || endsAt(light, crossing, epsilon);
    return {Spectrum(open ? 1.0F : 0.0F)};
}

} // namespace tuff::trace
