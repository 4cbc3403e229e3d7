#include "engine/trace/camera.hpp"

namespace tuff::trace {

Camera::Camera(const StageCamera& camera, glm::ivec2 size, const Scene& scene)
    : distance_(static_cast<float>(camera.distance / scene.geometry().unit())),
      orthographic_(camera.projection != Projection::Perspective), halfSize_(glm::vec2(size) / 2.0F),
      pixelAngle_(static_cast<float>(2 * camera.tanHalfFov() / size.y)), floor_(scene.floor) {
    const Real3 back = directionFrom(camera.yaw, camera.pitch);
    const Real3 right = directionFrom(camera.yaw + 90, 0);
    axes_ = {right, glm::cross(back, right), back};
    eye_ = scene.geometry().toScene(camera.target + back * camera.distance);
    setBack_ = scene.radius + 1 - depthOf(scene.centre);
    focusDepth_ =
        std::max(camera.focus ? depthOf(scene.geometry().toScene(*camera.focus)) : distance_, 1e-2F);
    if (camera.depthOfField) {
        // The blur is the same share of the picture at any scale of the scene.
        lensRadius_ = 0.35F * static_cast<float>(camera.aperture * camera.tanHalfFov()) *
                      (orthographic_ ? distance_ : focusDepth_);
    }
}

} // namespace tuff::trace
