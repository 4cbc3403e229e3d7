#include "engine/animation/motions/choreography.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

double outwardOf(const RigArm& arm) {
    return arm.side == "Left" ? 1 : -1;
}

/// Brings an arm down from a T-pose.
glm::dmat3 loweringOf(const RigArm& arm) {
    return rotationOf({0, 0, arm.raised ? -72 * outwardOf(arm) : 0});
}

/// The axis about which a limb swings forwards.
Real3 swingAxisOf(Real3 direction) {
    const Real3 axis = glm::cross(direction, Real3(0, 0, 1));
    return glm::length(axis) < 0.5 ? Real3(-1, 0, 0) : glm::normalize(axis);
}

/// Each beat is the arm's swing forwards, the elbow's bend, and how far the arm is spread, in degrees.
void poseArm(MotionWriter& writer, const RigArm& arm, const Beats& beats) {
    // A loaded arm moves less, and its hand keeps the load nearly upright.
    const double ease = arm.heldLength > 0 ? 0.6 : 1;
    const Real3 hanging = loweringOf(arm) * arm.direction;
    Beats upper;
    Beats lower;
    Beats hand;
    const Real3 freedom = arm.slenderness < 1 ? Real3(arm.slenderness, 0, 1) : Real3(1);
    for (const auto& [phase, wanted] : beats) {
        const Real3 pose = wanted * freedom;
        const glm::dmat3 shoulder = rotationAbout(swingAxisOf(hanging), ease * pose.x) *
                                    rotationOf({0, 0, ease * pose.z * outwardOf(arm) * std::abs(hanging.y)}) *
                                    loweringOf(arm);
        upper.emplace_back(phase, anglesOf(shoulder));
        lower.emplace_back(phase, anglesOf(rotationAbout(swingAxisOf(arm.direction), ease * pose.y)));
        hand.emplace_back(
            phase, anglesOf(rotationAbout(swingAxisOf(arm.direction), (ease - 1) * 0.8 * (pose.x + pose.y))));
    }
    writer.turn(arm.side + "LowerArm", lower);
    writer.turn(arm.side + "Hand", hand);
    writer.turn(arm.top, upper);
}

void poseBothArms(const Performance& act, const Beats& beats) {
    for (const RigArm& arm : act.body.arms) {
        poseArm(act.writer, arm, beats);
    }
}

/// The left foot lands at phase 0.
void swingTrunkAndArms(const Performance& act, double lean, double swing, double elbow) {
    lean *= act.style.lean;
    swing *= act.style.armSwing;
    const bool waddles = act.body.gaitLength > act.body.legLength || act.body.legs.empty();
    const double roll = (waddles ? 3.5 : 1.5) * act.style.bounce;
    act.writer.turn("Hips",
                    cycleOf(4, [&](double p) { return Real3(0, -5 * wave(p), -roll * wave(p - 0.25)); }));
    act.writer.turn("Spine", cycleOf(4, [&](double p) { return Real3(lean, (5 + swing / 6) * wave(p), 0); }));
    act.writer.turn("Head", cycleOf(8, [&](double p) {
                        return Real3(-0.6 * lean + 1.5 * act.style.bounce * wave(2 * p - 0.25),
                                     -swing / 7 * wave(p), 0.6 * roll * wave(p - 0.3));
                    }));
    act.writer.turn("Tail", cycleOf(4, [](double p) { return Real3(0, 14 * wave(p - 0.25), 0); }));
    for (const RigArm& arm : act.body.arms) {
        poseArm(act.writer, arm, cycleOf(4, [&](double p) {
                    const double forwards = -outwardOf(arm);
                    return Real3(swing * forwards * wave(p) - elbow / 5,
                                 elbow + swing / 3 * forwards * wave(p - 0.1), 4);
                }));
    }
}

double bipedLanding(const RigLeg& leg) {
    return leg.left ? 0 : 0.5;
}

double walkBiped(const Performance& act) {
    const double bounce = 0.07 * act.body.gaitLength * act.style.bounce;
    act.writer.moveHips(cycleOf(8, [&](double p) {
        return Real3(0.03 * act.body.gaitLength * wave(p - 0.3), -bounce * (1 + wave(2 * p - 0.125)) / 2, 0);
    }));
    swingTrunkAndArms(act, 3, 26, 14);
    return act.stepWith(act.stepOf(0.8, 0.2, 0.625), bipedLanding);
}

double runBiped(const Performance& act) {
    const double bounce = 0.1 * act.body.gaitLength * act.style.bounce;
    const double crouch = 0.07 * act.body.gaitLength;
    act.writer.moveHips(cycleOf(8, [&](double p) {
        const double dip = wave(2 * p - 0.25);
        return Real3(0, dip < -0.5 ? 1.2 * bounce : -crouch - 0.6 * bounce * dip, 0);
    }));
    swingTrunkAndArms(act, 12, 42, 65);
    return act.stepWith(act.stepOf(0.85, 0.36, 0.25), bipedLanding);
}

void idleBiped(const Performance& act) {
    const double breath = 0.02 * act.body.gaitLength * act.style.bounce;
    act.writer.moveHips(cycleOf(2, [&](double p) { return Real3(0, breath * (wave(p) - 1) / 2, 0); }));
    act.writer.turn("Spine", cycleOf(4, [](double p) { return Real3(1 - 1.5 * wave(p - 0.1), 0, 0); }));
    act.writer.turn("Head",
                    cycleOf(4, [](double p) { return Real3(-2 * wave(p - 0.25), 3 * wave(p - 0.25), 0); }));
    act.writer.turn("Tail", cycleOf(4, [](double p) { return Real3(0, 10 * wave(p - 0.25), 0); }));
    poseBothArms(act, cycleOf(4, [](double p) {
                     return Real3(2 * wave(p - 0.25), 7 - 3 * wave(p - 0.2), 3 + 1.5 * wave(p));
                 }));
    act.writer.standStill();
}

void jumpBiped(const Performance& act) {
    act.leap();
    act.writer.turn("Spine", pitches({{0, 0}, {0.2, 18}, {0.4, -6}, {0.6, 2}, {0.82, 15}, {1, 0}}));
    act.writer.turn("Head", pitches({{0, 0}, {0.2, -8}, {0.4, -6}, {0.65, 5}, {0.85, 3}, {1, 0}}));
    const double swing = act.style.armSwing;
    poseBothArms(act, {{0, Real3(0)},
                       {0.2, {-38 * swing, 15, 5}},
                       {0.4, {65 * swing, 30, 18}},
                       {0.62, {25 * swing, 20, 35}},
                       {0.82, {15 * swing, 30, 8}},
                       {1, Real3(0)}});
}

/// A chop from above with whatever the hand holds, or else a punch.
void strikeWith(const Performance& act, const RigArm& arm) {
    if (arm.heldLength == 0) {
        poseArm(
            act.writer, arm,
            {{0, Real3(0)}, {0.33, {-40, 100, 10}}, {0.5, {88, 0, 0}}, {0.65, {82, 8, 0}}, {1, Real3(0)}});
        return;
    }
    // An arm that sticks out sideways rolls about its own length, so it needs no help from the wrist.
    const bool sideways = std::abs(arm.direction.x) > 0.7;
    const double held = arcTangentOf(arm.held.z, arm.held.y);
    const double forwards = -outwardOf(arm);
    const Real3 raised = sideways ? Real3(-50 - held, -15 * forwards, 0) : Real3(-125, 0, 0);
    const Real3 struck = sideways ? Real3(92 - held, 35 * forwards, 0) : Real3(-50, 12 * forwards, 0);
    act.writer.turn(arm.top, {{0, Real3(0)}, {0.33, raised}, {0.5, struck}, {0.65, struck}, {1, Real3(0)}});
    const double wrist = 92 - held - struck.x;
    act.writer.turn(arm.side + "Hand",
                    pitches({{0, 0}, {0.33, -50 - held - raised.x}, {0.5, wrist}, {0.65, wrist}, {1, 0}}));
}

void attackBiped(const Performance& act) {
    const auto fitness = [](const RigArm& arm) { return arm.heldLength + (arm.side == "Right" ? 1 : 0); };
    const auto striking = std::ranges::max_element(act.body.arms, {}, fitness);
    const double twist = striking == act.body.arms.end() ? 0 : outwardOf(*striking);
    for (const RigArm& arm : act.body.arms) {
        &arm == &*striking
            ? strikeWith(act, arm)
            : poseArm(act.writer, arm,
                      {{0, Real3(0)}, {0.33, {25, 35, 8}}, {0.55, {-25, 40, 10}}, {1, Real3(0)}});
    }
    const double lean = 12 * act.style.lean;
    const Real3 lunge = Real3(0, -0.07, 0.14) * act.body.gaitLength;
    act.writer.moveHips(
        {{0, Real3(0)}, {0.33, lunge * Real3(0, 0.5, -0.6)}, {0.52, lunge}, {0.68, lunge}, {1, Real3(0)}});
    act.writer.turn("Spine", {{0, Real3(0)},
                              {0.3, {-0.6 * lean, 24 * twist, 0}},
                              {0.5, {lean, -22 * twist, 0}},
                              {0.68, {lean, -20 * twist, 0}},
                              {1, Real3(0)}});
    act.writer.turn("Head", {{0, Real3(0)},
                             {0.3, {0.3 * lean, -16 * twist, 0}},
                             {0.55, {-0.5 * lean, 15 * twist, 0}},
                             {1, Real3(0)}});
    act.writer.addEvent(0.5, "strike");
    act.writer.standStill();
}

void flinchBiped(const Performance& act) {
    act.writer.moveHips({{0, Real3(0)}, {0.2, Real3(0, -0.06, -0.18) * act.body.gaitLength}, {1, Real3(0)}});
    act.writer.turn("Spine", {{0, Real3(0)}, {0.15, {-16, 8, 0}}, {0.6, {4, -2, 0}}, {1, Real3(0)}});
    act.writer.turn("Head", pitches({{0, 0}, {0.1, 6}, {0.3, -14}, {0.7, 4}, {1, 0}}));
    poseBothArms(act, {{0, Real3(0)}, {0.25, {28, 35, 20}}, {1, Real3(0)}});
    act.writer.standStill();
}

void dieBiped(const Performance& act) {
    act.writer.turn("Spine", pitches({{0, 0}, {0.1, -14}, {0.3, 10}, {0.5, 12}, {0.66, 0}}));
    act.writer.turn(
        "Head",
        {{0, Real3(0)}, {0.12, {-12, 0, 0}}, {0.5, {16, 0, 0}}, {0.68, Real3(0)}, {0.95, {0, 22, 0}}});
    poseBothArms(act, {{0, Real3(0)}, {0.15, {20, 30, 15}}, {0.5, {55, 25, 25}}, {0.72, {0, 0, 42}}});
    for (const RigLeg& leg : act.body.legs) {
        const double apart = leg.left ? 7 : -7;
        act.writer.turn(leg.top, {{0, Real3(0)},
                                  {0.45, Real3(0)},
                                  {0.68, {leg.left ? -32 : -18, 0, apart}},
                                  {0.9, {0, 0, apart}}});
    }
    act.topple({-1, 0, 0}, {0, 0, -0.9 * act.body.gaitLength});
}

} // namespace

double performBiped(const Performance& performance, StockMotion motion) {
    switch (motion) {
    case StockMotion::Walk:
        return walkBiped(performance);
    case StockMotion::Run:
        return runBiped(performance);
    case StockMotion::Idle:
        idleBiped(performance);
        break;
    case StockMotion::Jump:
        jumpBiped(performance);
        break;
    case StockMotion::Attack:
        attackBiped(performance);
        break;
    case StockMotion::Hit:
        flinchBiped(performance);
        break;
    case StockMotion::Die:
        dieBiped(performance);
        break;
    }
    return 0;
}

} // namespace tuff
