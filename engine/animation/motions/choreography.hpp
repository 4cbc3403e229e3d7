#pragma once

#include "engine/animation/motions/generated_clips.hpp"
#include "engine/animation/motions/motion_writer.hpp"

// What each stock motion does with the body of each template.

namespace tuff {

struct Performance {
    const Anatomy& body;
    const MotionStyle& style;
    MotionWriter& writer;

    /// A step of some gait lengths, as far as the legs allow.
    StepCycle stepOf(double length, double height, double stance) const;
    /// Sets the legs going, each from its own phase of the cycle, with a footstep event as it lands. Returns
    /// the voxels that one cycle covers.
    double stepWith(const StepCycle& step, const std::function<double(const RigLeg&)>& landing) const;
    /// A crouch, a leap and a landing, at the phases 0.2, 0.5 and 0.8.
    void leap() const;
    /// Tips the hips about X or Z, by about a quarter turn, to where the body lies lowest.
    void topple(Real3 axis, Real3 shift) const;
};

/// These return the voxels that one cycle covers.
double performBiped(const Performance& performance, StockMotion motion);
double performQuadruped(const Performance& performance, StockMotion motion);

} // namespace tuff
