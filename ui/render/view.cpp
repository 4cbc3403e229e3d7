#include "ui/render/view.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace tuff {

std::optional<Int3> View::side() const {
    const bool alongAxis = std::abs(axes[2][mainAxis(axes[2])]) > 0.9999;
    return orthographic && alongAxis ? std::optional(Int3(glm::round(axes[2]))) : std::nullopt;
}

Ray View::rayAt(Real2 point, double behind) const {
    const Real2 offset = (point - size / 2.0) * (2 * tanHalfFov / size.y);
    const Real3 sideways = axes[0] * offset.x - axes[1] * offset.y;
    return orthographic ? Ray{eye() + sideways * distance + axes[2] * behind, -axes[2]}
                        : Ray{eye(), glm::normalize(sideways - axes[2])};
}

std::optional<Real2> View::project(Real3 point) const {
    const double scale = scaleAt(point);
    if (scale <= 0) {
        return std::nullopt;
    }
    return size / 2.0 + Real2(glm::dot(point - target, axes[0]), -glm::dot(point - target, axes[1])) / scale;
}

glm::dmat4 View::toClip(const WorldBox& scene) const {
    double nearest = distance - 1.5 * groundReach();
    double farthest = distance + 1.5 * groundReach() + std::abs(target.y);
    for (const Real3& corner : scene.empty() ? std::array<Real3, 8>{} : scene.corners()) {
        nearest = std::min(nearest, depthOf(corner) - distance);
        farthest = std::max(farthest, depthOf(corner) + distance);
    }
    const Real2 half = size * (tanHalfFov / size.y);
    if (!orthographic) {
        nearest = std::max(distance / 50, farthest / 1e5);
    }
    const Real2 window = half * (orthographic ? distance : nearest);
    const glm::dmat4 projection =
        orthographic ? glm::ortho(-window.x, window.x, -window.y, window.y, nearest, farthest)
                     : glm::frustum(-window.x, window.x, -window.y, window.y, nearest, farthest);
    return projection * glm::translate(glm::dmat4(glm::transpose(axes)), -eye());
}

glm::dmat4 gridToWorld(const Placement& grid, Real3 origin) {
    glm::dmat4 matrix(grid.toWorldMap().matrix);
    matrix[3] = glm::dvec4(grid.toWorld(origin), 1);
    return matrix;
}

} // namespace tuff
