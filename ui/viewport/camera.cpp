#include "ui/viewport/camera.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace tuff {

namespace {

constexpr double wideLens = 0.68;

} // namespace

Camera Camera::of(const StageCamera& saved) {
    return {.target = saved.target,
            .yaw = glm::radians(saved.yaw),
            .pitch = glm::radians(saved.pitch),
            .distance = saved.distance,
            .orthographic = saved.projection != Projection::Perspective,
            .lens = saved.tanHalfFov()};
}

double Camera::lensFor(const Lens& ofStage) const {
    return wide && ofStage.fieldOfView == Lens().fieldOfView ? wideLens : ofStage.tanHalfFov();
}

void Camera::project(Projection projection) {
    setOrthographic(projection != Projection::Perspective);
    if (projection == Projection::Isometric) {
        StageCamera turned{.yaw = glm::degrees(yaw)};
        turned.fit({projection});
        yaw = glm::radians(turned.yaw);
        pitch = glm::radians(turned.pitch);
    }
}

View Camera::view(Real2 size) const {
    const Real3 back(std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch));
    const Real3 right(std::cos(yaw), 0, -std::sin(yaw));
    return {target,
            {right, glm::cross(back, right), back},
            distance,
            orthographic,
            glm::max(size, 1.0),
            lens.value_or(wide ? wideLens : View().tanHalfFov)};
}

void Camera::lookAsPlayer(Real3 facing, double height) {
    *this = {.yaw = std::atan2(-facing.x, -facing.z), .pitch = 0, .distance = height, .wide = true};
}

void Camera::lookFrom(Int3 side) {
    yaw = std::atan2(side.x, side.z);
    pitch = side.y * std::numbers::pi / 2;
    snapped = snapped || !orthographic;
    orthographic = true;
}

void Camera::orbit(Real2 drag) {
    if (snapped && drag != Real2(0)) {
        setOrthographic(false);
    }
    yaw -= drag.x * radiansPerUnit;
    pitch = std::clamp(pitch + drag.y * radiansPerUnit, -std::numbers::pi / 2, std::numbers::pi / 2);
}

void Camera::pan(Real2 drag, Real2 size) {
    const View now = view(size);
    target += (now.axes[1] * drag.y - now.axes[0] * drag.x) * now.scaleAt(target);
}

void Camera::zoom(double factor, Real3 anchor, Length voxelSize) {
    const double nearest = std::min(distance, 2 * voxelSize.metres());
    const double farthest = std::max(distance, 8.0 * coordinateLimit * voxelSize.metres());
    const double next = std::clamp(distance * factor, nearest, farthest);
    target = anchor + (target - anchor) * (next / distance);
    distance = next;
}

void Camera::frame(const WorldBox& model, Length voxelSize, Real2 size) {
    constexpr double filledPart = 0.84;
    WorldBox box =
        model.empty() ? WorldBox::of(Box{{-12, 0, -12}, {12, 12, 12}}, {.voxelSize = voxelSize}) : model;
    target = box.centre();
    box.include(target - 4 * voxelSize.metres());
    box.include(target + 4 * voxelSize.metres());
    const View now = view(size);
    const Real2 tangents = now.size * (filledPart * now.tanHalfFov / now.size.y);
    distance = 0;
    for (const Real3& corner : box.corners()) {
        const Real3 seen = (corner - target) * now.axes;
        distance = std::max(distance, std::max(std::abs(seen.x) / tangents.x, std::abs(seen.y) / tangents.y) +
                                          (orthographic ? 0 : seen.z));
    }
}

} // namespace tuff
