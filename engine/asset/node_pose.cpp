#include "engine/asset/node_pose.hpp"

#include "engine/document/layer_motion.hpp"

#include <glm/geometric.hpp>

namespace tuff {

NodePose NodePose::of(const AffineMap& toParent) {
    const std::optional<AxisMap> axes = exactAxesOf(toParent.matrix);
    const glm::dmat3 matrix = axes ? asAffine(*axes).matrix : toParent.matrix;
    Real3 scale(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
    scale.x *= glm::determinant(matrix) < 0 ? -1 : 1;
    // A layer that is only turned gets a scale of exactly 1.
    return {toParent.offset, glm::quat_cast(matrix * scaleMatrix(1.0 / scale)),
            glm::round(scale * 1e12) / 1e12};
}

NodePose NodePose::atRest(const AssetNode& node, const AffineMap& parent) {
    const glm::dmat3 back = glm::inverse(parent.matrix);
    const NodePose shown = of({back * node.matrix, back * (node.origin - parent.offset)});
    return node.hiddenAt ? shown.shrunkTo(back * (*node.hiddenAt - parent.offset)) : shown;
}

NodePose NodePose::shrunkTo(Real3 point) const {
    // Zero would leave a matrix that engines cannot invert.
    constexpr double hiddenScale = 1e-5;
    return {point, rotation, glm::sign(scale) * hiddenScale};
}

glm::dvec4 NodePose::valueOf(NodeProperty property) const {
    if (property == NodeProperty::Rotation) {
        return glm::clamp(glm::dvec4(rotation.x, rotation.y, rotation.z, rotation.w), -1.0, 1.0);
    }
    return {property == NodeProperty::Scale ? scale : translation, 0};
}

} // namespace tuff
