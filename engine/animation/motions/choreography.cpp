#include "engine/animation/motions/choreography.hpp"

#include "engine/animation/evaluation.hpp"

#include <algorithm>
#include <set>

namespace tuff {

StepCycle Performance::stepOf(double length, double height, double stance) const {
    return {std::min(length * style.stride, 1.3) * body.gaitLength,
            std::min(height * style.stepHeight * body.gaitLength, 0.6 * body.legLength), stance};
}

double Performance::stepWith(const StepCycle& step,
                             const std::function<double(const RigLeg&)>& landing) const {
    writer.placeFeet([step, landing](const RigLeg& leg, double phase) { return step(phase - landing(leg)); });
    std::set<double> landings;
    std::ranges::transform(body.legs, std::inserter(landings, landings.end()), landing);
    for (const double phase : landings) {
        writer.addEvent(phase, "footstep");
    }
    const double distance = step.length / step.stance;
    writer.travel(style.travel ? distance : 0);
    return distance;
}

void Performance::leap() const {
    const double crouch = -0.22 * body.gaitLength;
    const double height = (0.45 * body.gaitLength + 0.15 * (body.bounds.max.y - body.bounds.min.y)) *
                          std::max(style.bounce, 0.2);
    const auto at = [](double phase, double y) { return std::pair(phase, Real3(0, y, 0)); };
    writer.moveHips({at(0, 0), at(0.2, crouch), at(0.37, 0.65 * height), at(0.5, height),
                     at(0.63, 0.65 * height), at(0.8, crouch), at(1, 0)});
    writer.placeFeet([tuck = 0.25 * body.legLength](const RigLeg&, double phase) {
        const double flight = sineOf(180 * std::clamp((phase - 0.3) / 0.4, 0.0, 1.0));
        return Footfall{0, tuck * flight, 30 * flight};
    });
    writer.addEvent(0.27, "jump");
    writer.addEvent(0.73, "land");
}

void Performance::topple(Real3 axis, Real3 shift) const {
    const auto tipTo = [&](double degrees) {
        writer.turn("Hips", {{0, Real3(0)},
                             {0.25, axis * -4.0},
                             {0.45, axis * (0.3 * degrees)},
                             {0.62, axis * degrees},
                             {0.72, axis * (degrees - 7)},
                             {0.84, axis * degrees}});
    };
    writer.moveHips({{0, Real3(0)}, {0.25, Real3(0)}, {0.45, 0.4 * shift}, {0.62, shift}});
    // A big head keeps a body from lying flat.
    const auto hipsHeightAt = [&](int degrees) {
        tipTo(degrees);
        const Clip clip = writer.draft();
        return -body.boundsIn(documentAt(body.space.rest(), clip, clip.length)).min.y;
    };
    tipTo(std::ranges::min({90, 85, 95, 80, 100, 75, 70, 65}, {}, hipsHeightAt));
    writer.addEvent(0.62, "fall");
}

} // namespace tuff
