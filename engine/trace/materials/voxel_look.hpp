#pragma once

#include "engine/document/stage/stage.hpp"
#include "engine/trace/geometry/geometry.hpp"

// Bevels and lines change how a face is shaded near its rim, and never its shape.
namespace tuff::trace {

/// How far a point lies into the rim of its face along each axis of the grid, from -1 to 1. It is 0 in the
/// flat middle, and on the axis of the normal.
inline Vector intoRim(const FacePoint& face, int axis, float width) {
    Vector rim =
        glm::min(face.inCell / width - 1.0F, 0.0F) + glm::max((face.inCell - 1.0F) / width + 1.0F, 0.0F);
    rim[axis] = 0;
    return rim;
}

/// The normal of a rounded edge, which is half way to the next face at the rim itself.
inline Vector bevelledNormal(const FacePoint& face, Vector rim, const Geometry::Instance& instance) {
    const Vector outwards = rim * instance.toTree;
    const float length = glm::length(outwards);
    return length > 0 ? glm::normalize(face.normal + outwards * (glm::length(rim) / length)) : face.normal;
}

/// What a line leaves of a voxel's colour.
inline constexpr float lineShade = 0.15F;

} // namespace tuff::trace
