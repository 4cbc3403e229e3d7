#pragma once

#include "engine/animation/rigging/figure.hpp"
#include "engine/animation/rigging/joints.hpp"

namespace tuff {

/// A biped's body between its legs and its head.
struct Torso {
    /// The rows from `hip` up to `neck`.
    int hip = 0;
    int neck = 0;
    /// Its extent along Z in the middle.
    int back = 0;
    int front = 0;
    /// From the middle to where the arms begin.
    double halfWidth = 0;

    int height() const { return neck - hip; }
    double middleZ() const { return (back + front) / 2.0; }
};

/// Finds Torso::halfWidth. `legsReach` is the same measure just below the hips.
double torsoHalfWidth(const Figure& figure, const Torso& torso, double legsReach);

void placeArms(Joints& joints, const Figure& figure, const Torso& torso);

} // namespace tuff
