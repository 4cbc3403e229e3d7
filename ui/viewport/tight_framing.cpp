#include "ui/viewport/tight_framing.hpp"

#include "engine/document/object_bounds.hpp"

#include <numbers>

namespace tuff {
namespace {

/// How far some voxels reach beyond each side of a view whose eye is at its target.
struct Overhang {
    /// Of half the picture that is to be filled, across and up.
    Real2 tangents;
    /// To the right and up, and to the left and down.
    Real2 rising;
    Real2 falling;

    static Overhang of(const View& view, const std::vector<PlacedVolume>& volumes) {
        constexpr double filledPart = 0.86;
        Overhang found{view.size * (filledPart * view.tanHalfFov / view.size.y)};
        for (int axis = 0; axis < 2; ++axis) {
            const auto beyond = [&](double side) {
                const Real3 normal =
                    view.axes[axis] * side + view.axes[2] * (view.orthographic ? 0 : found.tangents[axis]);
                return reachAlong(volumes, normal) - glm::dot(view.target, normal);
            };
            found.rising[axis] = beyond(1);
            found.falling[axis] = beyond(-1);
        }
        return found;
    }
};

} // namespace

void frameTightly(Camera& camera, const std::vector<PlacedVolume>& volumes, Real2 size) {
    camera.target = tightBoundsOf(volumes).centre();
    const View view = camera.view(size);
    const Overhang overhang = Overhang::of(view, volumes);
    const Real2 shift = (overhang.rising - overhang.falling) / 2.0;
    const Real2 distances = (overhang.rising + overhang.falling) / (2.0 * overhang.tangents);
    camera.target += view.axes[0] * shift.x + view.axes[1] * shift.y;
    camera.distance = std::max({distances.x, distances.y, 1e-6});
}

void frameForTurning(Camera& camera, const std::vector<PlacedVolume>& volumes, Real2 size) {
    constexpr int sides = 24;
    camera.distance = 1e-6;
    for (int side = 0; side < sides; ++side) {
        Camera turned = camera;
        turned.yaw += 2 * std::numbers::pi * side / sides;
        const Overhang overhang = Overhang::of(turned.view(size), volumes);
        const Real2 distances = glm::max(overhang.rising, overhang.falling) / overhang.tangents;
        camera.distance = std::max({camera.distance, distances.x, distances.y});
    }
}

} // namespace tuff
