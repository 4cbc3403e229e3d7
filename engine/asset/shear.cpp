#include "engine/asset/shear.hpp"

#include <glm/geometric.hpp>

#include <cmath>

namespace tuff {
namespace {

bool atRightAngles(Real3 a, Real3 b, double tolerance) {
    return std::abs(glm::dot(a, b)) <= tolerance * glm::length(a) * glm::length(b);
}

bool isSheared(const glm::dmat3& matrix) {
    constexpr double tolerance = 1e-7;
    return !atRightAngles(matrix[0], matrix[1], tolerance) ||
           !atRightAngles(matrix[1], matrix[2], tolerance) || !atRightAngles(matrix[2], matrix[0], tolerance);
}

/// The matrix times the rotation that leaves its columns at right angles: U·Σ of its singular value
/// decomposition, by one-sided Jacobi rotations.
glm::dmat3 withSquareColumns(glm::dmat3 matrix) {
    constexpr int rotations = 48;
    for (int i = 0; i < rotations; ++i) {
        Real3& a = matrix[i % 3];
        Real3& b = matrix[(i + 1) % 3];
        if (atRightAngles(a, b, 1e-15)) {
            continue;
        }
        const double zeta = (glm::dot(b, b) - glm::dot(a, a)) / (2 * glm::dot(a, b));
        const double tangent = std::copysign(1.0, zeta) / (std::abs(zeta) + std::sqrt(1 + zeta * zeta));
        const double cosine = 1 / std::sqrt(1 + tangent * tangent);
        const Real3 first = a;
        a = (first - b * tangent) * cosine;
        b = (first * tangent + b) * cosine;
    }
    return matrix;
}

} // namespace

void splitShearedNodes(std::vector<AssetNode>& nodes, const glm::dmat3& parent) {
    const glm::dmat3 back = glm::inverse(parent);
    for (AssetNode& node : nodes) {
        splitShearedNodes(node.children, node.matrix);
        if (const glm::dmat3 local = back * node.matrix; isSheared(local)) {
            AssetNode outer{node.name + "_Scale", parent * withSquareColumns(local), node.origin};
            outer.children.push_back(std::move(node));
            node = std::move(outer);
        }
    }
}

} // namespace tuff
