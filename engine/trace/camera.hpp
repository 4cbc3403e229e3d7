#pragma once

#include "engine/trace/scene.hpp"

namespace tuff::trace {

/// A thin lens, which gives the rays of a picture in a scene's units.
class Camera {
public:
    Camera(const StageCamera& camera, glm::ivec2 size, const Scene& scene);

    Vector eye() const { return eye_; }
    /// Where a lamp is held, and the distance at which its light has fallen to half.
    Vector lampPosition() const { return eye_ + (axes_[0] * 0.1F + axes_[1] * 0.06F) * distance_; }
    float lampReach() const { return 3 * distance_; }

    bool hasAperture() const { return lensRadius_ > 0; }
    /// `point` is in pixels from the top left, and `lens` lies in the unit disc.
    Ray rayThrough(glm::vec2 point, glm::vec2 lens) const {
        const glm::vec2 offset = (point - halfSize_) * pixelAngle_;
        const Vector sideways = axes_[0] * offset.x - axes_[1] * offset.y;
        const Vector shift = (axes_[0] * lens.x + axes_[1] * lens.y) * lensRadius_;
        if (!orthographic_) {
            return {eye_ + shift, glm::normalize(sideways - axes_[2] - shift / focusDepth_)};
        }
        const Ray ray{eye_ + sideways * distance_ + shift, glm::normalize(-axes_[2] - shift / focusDepth_)};
        // As in the views, what lies behind an orthographic eye shows too.
        const float toSky = ray.direction.y < -1e-3F ? (floor_ + 1 - ray.origin.y) / -ray.direction.y : 0;
        return {ray.at(-std::max(toSky, setBack_)), ray.direction};
    }

    float depthOf(Vector point) const { return glm::dot(eye_ - point, axes_[2]); }
    /// The edge of a pixel at a depth.
    float footprintAt(float depth) const {
        return pixelAngle_ * (orthographic_ ? distance_ : std::max(depth, 1e-3F));
    }
    /// The radius of the circle of confusion at a depth, in pixels.
    float blurAt(float depth) const {
        return lensRadius_ * std::abs(1 - depth / focusDepth_) / footprintAt(depth);
    }

private:
    /// The columns point right, up and back.
    glm::mat3 axes_{1};
    Vector eye_{0};
    float distance_;
    bool orthographic_;
    glm::vec2 halfSize_;
    float pixelAngle_;
    float focusDepth_ = 1;
    float lensRadius_ = 0;
    /// How far behind the eye the scene begins.
    float setBack_ = 0;
    float floor_;
};

} // namespace tuff::trace
