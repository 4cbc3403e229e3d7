#include "engine/animation/motions/motion_writer.hpp"

#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"
#include "engine/animation/key_curve.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

/// In voxels.
constexpr double placeTolerance = 0.002;

/// Numbers that are pleasant to edit, and the same whatever the C library.
Real3 inThousandths(Real3 value) {
    return glm::round(value * 1000.0) / 1000.0 + 0.0;
}

/// How far a foot must rise so that its lowest point keeps its height when it tips about the ankle.
double riseForPitch(const RigLeg& leg, double pitch) {
    double lowest = HUGE_VAL;
    for (const Real3& corner : leg.sole.corners()) {
        lowest = std::min(lowest, (rotationOf({pitch, 0, 0}) * (corner - leg.ankle)).y);
    }
    return leg.sole.min.y - leg.ankle.y - lowest;
}

/// How much of its way a leg in one piece makes by swinging. A stub slides under the body instead.
double swingShareOf(const RigLeg& leg) {
    const Real3 size = leg.sole.max - leg.sole.min;
    return std::clamp((leg.hip.y - leg.ankle.y) / (2 * std::max(size.z, 2.0)) - 0.2, 0.0, 1.0);
}

} // namespace

Beats cycleOf(int beats, const std::function<Real3(double)>& value) {
    Beats cycle;
    for (int beat = 0; beat <= beats; ++beat) {
        cycle.emplace_back(1.0 * beat / beats, value(1.0 * (beat % beats) / beats));
    }
    return cycle;
}

Beats pitches(const std::vector<std::pair<double, double>>& degrees) {
    Beats beats;
    for (const auto& [phase, pitch] : degrees) {
        beats.emplace_back(phase, Real3(pitch, 0, 0));
    }
    return beats;
}

Footfall StepCycle::operator()(double phase) const {
    phase -= std::floor(phase);
    if (phase <= stance) {
        return {length * (0.5 - phase / stance)};
    }
    const double swing = (phase - stance) / (1 - stance);
    const double arc = sineOf(180 * swing);
    // The toes trail at first, and come up before the heel lands.
    return {-0.5 * length * cosineOf(180 * swing), height * arc, arc * (12 + 38 * cosineOf(180 * swing))};
}

void putOnGround(const Anatomy& body, Clip& clip, GroundContact contact) {
    const LayerId hips = body.rig["Hips"];
    const Track own = body.space.fromLayer(hips, clip.tracks.contains(hips) ? clip.tracks[hips] : Track());
    const KeyCurve* path = own.find(Channel::Position);
    KeyCurve grounded;
    bool moved = false;
    for (int frame = 0, count = frameCountOf(clip); frame <= count; ++frame) {
        const double time = clip.length * frame / count;
        double rise = body.bounds.min.y - body.boundsIn(documentAt(body.space.rest(), clip, time)).min.y;
        rise = contact == GroundContact::Above ? std::max(rise, 0.0) : rise;
        moved = moved || std::abs(rise) > 0.05;
        grounded.push_back(
            {time, inThousandths((path ? valueAt(*path, time) : Real3(0)) + Real3(0, rise, 0))});
    }
    if (moved) {
        const Track track{{{Channel::Position, simplifiedCurve(grounded, 0.02)}}};
        clip.tracks[hips].curves[Channel::Position] =
            body.space.toLayer(hips, track).curves[Channel::Position];
    }
}

MotionWriter::MotionWriter(const Anatomy& body, Clip empty)
    : body_(body), frames_(frameCountOf(empty)), clip_(std::move(empty)) {
    moveHips({{0, Real3(0)}});
}

double MotionWriter::timeOf(double phase) const {
    return std::round(phase * frames_) / clip_.frameRate;
}

KeyCurve MotionWriter::smoothCurve(const Beats& beats) const {
    KeyCurve curve;
    for (const auto& [phase, value] : beats) {
        insertKey(curve, {timeOf(phase), inThousandths(value), Interpolation::Bezier});
    }
    if (clip_.looping == Looping::Once) {
        // It starts and ends at a standstill, although it may end as it began.
        curve.front().slopes = curve.back().slopes = Slopes();
    }
    return curve;
}

void MotionWriter::turn(LayerId bone, const Beats& beats) {
    if (bone == LayerId::None) {
        return;
    }
    KeyCurve curve = smoothCurve(beats);
    for (std::size_t i = 1; i < curve.size(); ++i) {
        curve[i].value = inThousandths(anglesNear(rotationOf(curve[i].value), curve[i - 1].value));
    }
    if (std::ranges::count(curve, Real3(0), &Keyframe::value) < std::ssize(curve)) {
        clip_.tracks[bone].curves[Channel::Rotation] = curve;
    }
}

void MotionWriter::moveHips(const Beats& beats) {
    KeyCurve curve = smoothCurve(beats);
    for (Keyframe& key : curve) {
        key.value.y = std::max(key.value.y, std::round(-500 * body_.clearance) / 1000 + 0.0);
    }
    clip_.tracks[body_.rig["Hips"]].curves[Channel::Position] = curve;
}

void MotionWriter::addEvent(double phase, const char* name) {
    clip_.events.push_back({timeOf(phase), name});
}

void MotionWriter::standStill() {
    placeFeet([](const RigLeg&, double) { return Footfall(); });
}

void MotionWriter::travel(double distance) {
    travel_ = distance;
}

Clip MotionWriter::draft() const {
    Clip clip = clip_;
    for (auto& [id, track] : clip.tracks) {
        track = body_.space.toLayer(id, track);
    }
    return clip;
}

std::vector<Document> MotionWriter::posesOfDraft() const {
    const Clip clip = draft();
    std::vector<Document> poses;
    for (int frame = 0; frame <= frames_; ++frame) {
        poses.push_back(documentAt(body_.space.rest(), clip, timeOf(1.0 * frame / frames_)));
    }
    return poses;
}

double MotionWriter::hipsHeightAt(int frame) const {
    return valueAt(*clip_.find(body_.rig["Hips"], Channel::Position), timeOf(1.0 * frame / frames_)).y;
}

Footfall MotionWriter::footfallAt(const RigLeg& leg, int frame) const {
    Footfall foot = footfall_(leg, 1.0 * frame / frames_);
    foot.lift += std::max(hipsHeightAt(frame), 0.0);
    // A long sole on a short leg would tip its heel into the body.
    foot.pitch *= std::min(0.45 * body_.legLength / std::max(leg.sole.max.z - leg.sole.min.z, 1.0), 1.0);
    return foot;
}

void MotionWriter::lowerHipsIntoReach() {
    const std::vector<Document> poses = posesOfDraft();
    double drop = 0;
    for (const RigLeg& leg : body_.legs) {
        const Real3 atRest = leg.hip - leg.ankle;
        const double share = leg.foot == LayerId::None ? swingShareOf(leg) : 1;
        for (int frame = 0; frame <= frames_; ++frame) {
            const Footfall foot = footfallAt(leg, frame);
            const Real3 way =
                body_.space.jointOf(poses[frame], leg.top) - leg.ankle - Real3(0, 0, foot.forward);
            const double level = share * glm::length(Real3(way.x, 0, way.z));
            const double highest = std::sqrt(std::max(glm::dot(atRest, atRest) - level * level, 0.0));
            drop = foot.lift > 1e-9 ? drop : std::max(drop, way.y - highest);
        }
    }
    if (drop > placeTolerance) {
        for (Keyframe& key : clip_.tracks[body_.rig["Hips"]].curves[Channel::Position]) {
            // The margin is for the times between frames.
            key.value = inThousandths(key.value - Real3(0, 1.03 * drop, 0));
        }
    }
}

void MotionWriter::straightenHips() {
    constexpr double mostSag = 0.03;
    KeyCurve& path = clip_.tracks[body_.rig["Hips"]].curves[Channel::Position];
    KeyCurve straight;
    double sag = 0;
    for (int frame = 0; frame <= frames_; ++frame) {
        const double time = timeOf(1.0 * frame / frames_);
        straight.push_back({time, inThousandths(valueAt(path, time))});
        const double between = time - 0.5 / clip_.frameRate;
        sag = std::max(sag, glm::distance(valueAt(path, between), valueAt(straight, between)));
    }
    if (sag > mostSag) {
        path = simplifiedCurve(straight, placeTolerance);
    }
}

void MotionWriter::pinFoot(const RigLeg& leg) {
    KeyCurve targets;
    KeyCurve rotations;
    for (int frame = 0; frame <= frames_; ++frame) {
        const double phase = 1.0 * frame / frames_;
        const Footfall foot = footfallAt(leg, frame);
        targets.push_back({timeOf(phase), inThousandths({0, foot.lift + riseForPitch(leg, foot.pitch),
                                                         foot.forward + travel_ * phase})});
        rotations.push_back({timeOf(phase), inThousandths({foot.pitch, 0, 0})});
    }
    clip_.tracks[leg.foot] = {{{Channel::Rotation, simplifiedCurve(rotations, 0.01)},
                               {Channel::Pin, {{0, {1, 0, 0}, Interpolation::Step}}},
                               {Channel::Target, simplifiedCurve(targets, placeTolerance)}},
                              {0, 0, leg.hind ? -1 : 1}};
}

void MotionWriter::slideLeg(const RigLeg& leg, const std::vector<Document>& poses) {
    const double share = swingShareOf(leg);
    const double length = std::max(leg.hip.y - leg.ankle.y, 1.0);
    KeyCurve positions;
    KeyCurve rotations;
    for (int frame = 0; frame <= frames_; ++frame) {
        const AffineMap carried = body_.space.mapOf(poses[frame], leg.top)
                                      .after(body_.space.mapOf(body_.space.rest(), leg.top).inverse());
        const Footfall foot = footfallAt(leg, frame);
        const double behind = carried(leg.hip).z - leg.ankle.z - foot.forward;
        const double pitch =
            arcSineOf(std::clamp(share * behind / length, -0.9, 0.9)) + foot.pitch * (1 - share);
        AffineMap wanted = AffineMap::about(leg.ankle, rotationOf({pitch, 0, 0}));
        wanted.offset += Real3(0, foot.lift + riseForPitch(leg, pitch), foot.forward);
        const AffineMap own = carried.inverse().after(wanted);
        const double time = timeOf(1.0 * frame / frames_);
        positions.push_back({time, inThousandths(own(leg.hip) - leg.hip)});
        rotations.push_back({time, inThousandths(anglesOf(own.matrix))});
    }
    clip_.tracks[leg.top] = {{{Channel::Position, simplifiedCurve(positions, 5 * placeTolerance)},
                              {Channel::Rotation, simplifiedCurve(rotations, 0.1)}}};
}

Clip MotionWriter::finish() {
    if (footfall_) {
        lowerHipsIntoReach();
        if (std::ranges::count(body_.legs, LayerId::None, &RigLeg::foot) > 0) {
            straightenHips();
        }
        const std::vector<Document> poses = posesOfDraft();
        for (const RigLeg& leg : body_.legs) {
            leg.foot == LayerId::None ? slideLeg(leg, poses) : pinFoot(leg);
        }
    }
    if (travel_ != 0) {
        clip_.tracks[body_.rig.root].curves[Channel::Position] = {{0, Real3(0)},
                                                                  {clip_.length, {0, 0, travel_}}};
    }
    Clip clip = draft();
    if (!footfall_ || body_.legs.empty()) {
        putOnGround(body_, clip, footfall_ ? GroundContact::Above : GroundContact::Resting);
    }
    return clip;
}

} // namespace tuff
