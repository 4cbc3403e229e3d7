#pragma once

#include "engine/core/affine_map.hpp"

namespace tuff {

inline constexpr double smallestPoseScale = 0.001;
inline constexpr double largestPoseScale = 1000;
/// In degrees, either way.
inline constexpr double largestPoseAngle = 36'000;
/// In voxels, either way.
inline constexpr double farthestPosePosition = 2.0 * coordinateLimit;

/// How a layer departs from its grid's place, without any change to its voxels. It is scaled and then turned
/// about its pivot, and then moved, all along its parent's axes.
struct Pose {
    /// In the layer's voxels.
    Real3 position{0};
    /// Euler angles, as `rotationOf` takes them.
    Real3 rotation{0};
    Real3 scale{1};

    bool atRest() const { return *this == Pose(); }
    /// Whether it does more than move, so that the pivot matters.
    bool turnsOrScales() const { return rotation != Real3(0) || scale != Real3(1); }
    glm::dmat3 linear() const { return rotationOf(rotation) * scaleMatrix(scale); }
    bool valid() const {
        const auto within = [](Real3 values, double low, double high) {
            return glm::all(glm::greaterThanEqual(values, Real3(low))) &&
                   glm::all(glm::lessThanEqual(values, Real3(high)));
        };
        return within(position, -farthestPosePosition, farthestPosePosition) &&
               within(rotation, -largestPoseAngle, largestPoseAngle) &&
               within(scale, smallestPoseScale, largestPoseScale);
    }

    bool operator==(const Pose&) const = default;
};

} // namespace tuff
