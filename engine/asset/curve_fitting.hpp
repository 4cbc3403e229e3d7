#pragma once

#include "engine/asset/node_pose.hpp"
#include "engine/document/clip.hpp"

#include <span>

namespace tuff {

/// A value jumps between two samples that are this many seconds apart.
inline constexpr double jumpSeconds = 2 * timeTolerance;

struct PoseSample {
    double time = 0;
    NodePose pose;
};

/// How far a curve may stray from the motion that it stands for.
struct CurveTolerance {
    /// In the parent's metres.
    double distance = 0;

    /// How far two values are apart, where 1 is the most that is allowed.
    double errorOf(NodeProperty property, glm::dvec4 a, glm::dvec4 b) const;
    /// The same for a sample, and what an engine shows at its time between two others.
    double errorOf(NodeProperty property, const PoseSample& from, const PoseSample& between,
                   const PoseSample& to) const;
};

/// The curve that passes all the samples, without the keys that it can spare. It has the first and the last
/// time. There must be two samples or more, and neighbouring rotations must lie in one hemisphere.
NodeCurve fittedCurve(std::span<const PoseSample> samples, NodeProperty property, CurveTolerance tolerance);

} // namespace tuff
