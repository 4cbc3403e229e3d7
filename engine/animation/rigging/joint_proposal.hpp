#pragma once

#include "engine/animation/rigging/figure.hpp"
#include "engine/animation/rigging/joints.hpp"

namespace tuff {

/// The joints of a figure that faces +Z, in its cells. Only the tail may be missing.
struct JointProposal {
    Joints joints;
    /// No room shows between the legs, so they were placed by colours and proportions.
    bool legsGuessed = false;
};

JointProposal proposeBipedJoints(const Figure& figure);
JointProposal proposeQuadrupedJoints(const Figure& figure);

inline JointProposal proposeJoints(const Figure& figure, RigTemplate kind) {
    return kind == RigTemplate::Biped ? proposeBipedJoints(figure) : proposeQuadrupedJoints(figure);
}

} // namespace tuff
