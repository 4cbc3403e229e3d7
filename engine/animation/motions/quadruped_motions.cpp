#include "engine/animation/motions/choreography.hpp"

namespace tuff {
namespace {

/// Nods with the neck and the head, or with the head alone.
void nod(const Performance& act, Beats beats) {
    if (act.body.rig["Neck"] != LayerId::None) {
        for (auto& [phase, angles] : beats) {
            angles /= 2;
        }
    }
    act.writer.turn("Neck", beats);
    act.writer.turn("Head", beats);
}

/// The lateral sequence of a walking mammal: each front foot lands a quarter cycle after the hind one on its
/// side.
double walkQuadruped(const Performance& act) {
    const double bounce = act.style.bounce;
    act.writer.moveHips(cycleOf(
        8, [&](double p) { return Real3(0, -0.02 * act.body.gaitLength * bounce * (1 + wave(2 * p)), 0); }));
    act.writer.turn("Hips",
                    cycleOf(4, [&](double p) { return Real3(0, -1.5 * wave(p), bounce * wave(p - 0.25)); }));
    act.writer.turn("Spine",
                    cycleOf(4, [&](double p) { return Real3(0, 1.5 * wave(p) - 1.5 * wave(p - 0.25), 0); }));
    nod(act, cycleOf(8, [&](double p) {
            return Real3(3 * act.style.lean + 4 * bounce * wave(2 * p - 0.75), 0, 0);
        }));
    act.writer.turn("Tail", cycleOf(4, [](double p) { return Real3(0, 14 * wave(p - 0.25), 0); }));
    return act.stepWith(act.stepOf(0.62, 0.2, 0.625),
                        [](const RigLeg& leg) { return (leg.left ? 0 : 0.5) + (leg.hind ? 0 : 0.25); });
}

/// A gallop: the hind feet land, then the front ones, and then all are in the air.
double runQuadruped(const Performance& act) {
    const double bounce = 0.09 * act.body.gaitLength * act.style.bounce;
    const double crouch = 0.1 * act.body.gaitLength;
    act.writer.moveHips(cycleOf(8, [&](double p) {
        return Real3(0, p > 0.8 ? bounce : -crouch - 0.3 * bounce * wave(p - 0.375), 0);
    }));
    act.writer.turn("Hips",
                    cycleOf(4, [&](double p) { return Real3(-5 * act.style.bounce * wave(p - 0.1), 0, 0); }));
    nod(act, cycleOf(4, [&](double p) {
            return Real3(14 * act.style.lean + 9 * act.style.bounce * wave(p - 0.2), 0, 0);
        }));
    act.writer.turn("Tail", cycleOf(4, [](double p) { return Real3(15 + 14 * wave(p - 0.5), 0, 0); }));
    return act.stepWith(act.stepOf(0.8, 0.34, 0.25),
                        [](const RigLeg& leg) { return (leg.left ? 0 : 0.125) + (leg.hind ? 0 : 0.375); });
}

void idleQuadruped(const Performance& act) {
    const double breath = 0.012 * act.body.gaitLength * act.style.bounce;
    act.writer.moveHips(cycleOf(2, [&](double p) { return Real3(0, breath * (wave(p) - 1) / 2, 0); }));
    nod(act, cycleOf(4, [](double p) { return Real3(3 - 3 * wave(p), 8 * wave(p - 0.25), 0); }));
    act.writer.turn("Tail", cycleOf(8, [](double p) { return Real3(0, 16 * wave(2 * p - 0.25), 0); }));
    act.writer.standStill();
}

void jumpQuadruped(const Performance& act) {
    act.leap();
    act.writer.turn("Hips", pitches({{0, 0}, {0.2, 0}, {0.37, -12}, {0.62, 8}, {0.75, 0}, {1, 0}}));
    nod(act, pitches({{0, 0}, {0.2, 14}, {0.4, -6}, {0.65, -10}, {0.85, 14}, {1, 0}}));
    act.writer.turn("Tail", pitches({{0, 0}, {0.35, -15}, {0.7, 30}, {1, 0}}));
}

/// It draws back, and then butts or bites.
void attackQuadruped(const Performance& act) {
    const Real3 lunge = Real3(0, -0.13, 0.32) * act.body.gaitLength;
    act.writer.moveHips(
        {{0, Real3(0)}, {0.33, lunge * Real3(0, 0.6, -0.7)}, {0.5, lunge}, {0.65, lunge}, {1, Real3(0)}});
    nod(act, pitches({{0, 0}, {0.3, -20}, {0.5, 48}, {0.68, 30}, {1, 0}}));
    act.writer.turn("Tail", pitches({{0, 0}, {0.33, -10}, {0.55, 30}, {1, 0}}));
    act.writer.addEvent(0.5, "strike");
    act.writer.standStill();
}

void flinchQuadruped(const Performance& act) {
    act.writer.moveHips({{0, Real3(0)}, {0.2, Real3(0, -0.1, -0.22) * act.body.gaitLength}, {1, Real3(0)}});
    nod(act, {{0, Real3(0)}, {0.2, {-24, 16, 0}}, {0.65, {6, -4, 0}}, {1, Real3(0)}});
    act.writer.turn("Tail", pitches({{0, 0}, {0.25, -25}, {1, 0}}));
    act.writer.standStill();
}

void dieQuadruped(const Performance& act) {
    nod(act, pitches({{0, 0}, {0.12, -22}, {0.45, 10}, {0.9, 26}}));
    for (const RigLeg& leg : act.body.legs) {
        const double stretch = (leg.hind ? 1 : -1) * (leg.left ? 24 : 10);
        act.writer.turn(leg.top, pitches({{0, 0}, {0.35, 0}, {0.68, 1.3 * stretch}, {0.9, stretch}}));
    }
    act.topple({0, 0, 1}, {-0.8 * act.body.gaitLength, 0, 0});
}

} // namespace

double performQuadruped(const Performance& performance, StockMotion motion) {
    switch (motion) {
    case StockMotion::Walk:
        return walkQuadruped(performance);
    case StockMotion::Run:
        return runQuadruped(performance);
    case StockMotion::Idle:
        idleQuadruped(performance);
        break;
    case StockMotion::Jump:
        jumpQuadruped(performance);
        break;
    case StockMotion::Attack:
        attackQuadruped(performance);
        break;
    case StockMotion::Hit:
        flinchQuadruped(performance);
        break;
    case StockMotion::Die:
        dieQuadruped(performance);
        break;
    }
    return 0;
}

} // namespace tuff
