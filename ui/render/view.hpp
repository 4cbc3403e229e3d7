#pragma once

#include "engine/document/world_box.hpp"
#include "engine/volume/ray_cast.hpp"

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <array>

namespace tuff {

using Real2 = glm::dvec2;

/// A camera's picture of the world, which is in metres. Screen points run right and down from the top left.
struct View {
    /// What the camera turns about. It is in the middle of the picture.
    Real3 target{0};
    /// The columns point right, up, and back towards the eye.
    glm::dmat3 axes{1};
    double distance = 1;
    bool orthographic = false;
    Real2 size{1};

    /// The tangent of half the vertical field of view.
    double tanHalfFov = 0.3;

    Real3 eye() const { return target + axes[2] * distance; }
    /// The side of a model that it looks straight at, if it is orthographic and along an axis.
    std::optional<Int3> side() const;
    /// How far in front of the eye a point is.
    double depthOf(Real3 point) const { return glm::dot(eye() - point, axes[2]); }
    /// How many metres one unit of `size` covers at the depth of a point.
    double scaleAt(Real3 point) const {
        return 2 * tanHalfFov * (orthographic ? distance : depthOf(point)) / size.y;
    }
    /// How far around the target the ground is drawn and can be drawn on.
    double groundReach() const { return distance * 4; }

    /// The ray through a screen point, with a direction of length one. An orthographic ray starts `behind`
    /// metres behind the eye.
    Ray rayAt(Real2 point, double behind = 0) const;
    /// From the world to the screen. It gives nothing for a point behind the eye.
    std::optional<Real2> project(Real3 point) const;
    /// From the world to OpenGL's clip space, with a depth range that holds `scene` and the ground.
    glm::dmat4 toClip(const WorldBox& scene) const;

    bool operator==(const View&) const = default;
};

/// From a grid's coordinates, counted from the cell `origin`, to the world.
glm::dmat4 gridToWorld(const Placement& grid, Real3 origin);

} // namespace tuff
