#pragma once

#include "engine/animation/motions/anatomy.hpp"

#include <functional>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

namespace tuff {

/// Values at phases of a clip, which run from 0 to 1.
using Beats = std::vector<std::pair<double, Real3>>;

/// One cycle of a function of the phase, at evenly spaced beats.
Beats cycleOf(int beats, const std::function<Real3(double)>& value);
/// Turns about X, which tip what is upright forwards.
Beats pitches(const std::vector<std::pair<double, double>>& degrees);
/// The cosine of a phase, which peaks at 0.
inline double wave(double phase) {
    return cosineOf(360 * phase);
}

/// Where a foot is, from its place at rest.
struct Footfall {
    double forward = 0;
    /// Of its lowest point.
    double lift = 0;
    /// Above 0, the toes point down.
    double pitch = 0;
};

/// A leg's cycle: on the ground from phase 0 to `stance`, going back at an even speed, and then swinging
/// forwards.
struct StepCycle {
    double length = 0;
    double height = 0;
    double stance = 0.625;

    Footfall operator()(double phase) const;
};

enum class GroundContact {
    /// The lowest point is raised to the ground, if it is below.
    Above,
    /// The lowest point is always on the ground.
    Resting,
};

/// Moves a rig's hips up or down in each frame of a clip.
void putOnGround(const Anatomy& body, Clip& clip, GroundContact contact);

/// Turns a motion that is described in a rig's space into keys, and works out the legs.
class MotionWriter {
public:
    /// The clip gives the length, which is a whole number of its frames, and the way of looping.
    MotionWriter(const Anatomy& body, Clip empty);

    /// These pass over a bone that the rig lacks. A turn is in Euler angles, and relative to the bone's
    /// parent.
    void turn(std::string_view bone, const Beats& beats) { turn(body_.rig[bone], beats); }
    void turn(LayerId bone, const Beats& beats);
    /// The feet leave the ground while the hips are above their rest.
    void moveHips(const Beats& beats);
    void addEvent(double phase, const char* name);
    /// The legs reach for these places, and the hips sink as far as that needs.
    void placeFeet(std::function<Footfall(const RigLeg&, double)> footfall) {
        footfall_ = std::move(footfall);
    }
    /// The feet stay where they are.
    void standStill();
    /// The whole rig moves forwards at an even speed.
    void travel(double distance);

    /// The clip so far, without the legs that `placeFeet` moves.
    Clip draft() const;
    /// If no feet were placed, the rig lies on the ground.
    Clip finish();

private:
    double timeOf(double phase) const;
    KeyCurve smoothCurve(const Beats& beats) const;
    double hipsHeightAt(int frame) const;
    Footfall footfallAt(const RigLeg& leg, int frame) const;
    void lowerHipsIntoReach();
    /// A leg in one piece makes up for the hips from frame to frame, so they must not curve much in between.
    void straightenHips();
    void pinFoot(const RigLeg& leg);
    void slideLeg(const RigLeg& leg, const std::vector<Document>& poses);
    std::vector<Document> posesOfDraft() const;

    const Anatomy& body_;
    int frames_;
    /// Its tracks are in the rig's space.
    Clip clip_;
    std::function<Footfall(const RigLeg&, double)> footfall_;
    double travel_ = 0;
};

} // namespace tuff
