#include "engine/animation/motions/retargeting.hpp"

#include "engine/animation/keying.hpp"
#include "engine/animation/motions/motion_writer.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace tuff {
namespace {

bool canBePinned(const Anatomy& body, const std::string& bone) {
    const LayerId id = body.rig[bone];
    if (bone.ends_with("Foot")) {
        return id != LayerId::None && std::ranges::count(body.legs, id, &RigLeg::foot) > 0;
    }
    // A hand's target would be too near or too far for other arms.
    return false;
}

/// Takes one rig's arm at rest to the other's, if one is in a T-pose and the other is not.
glm::dmat3 armAlignment(const Anatomy& from, const Anatomy& to, const std::string& bone) {
    const auto inArm = [&](const RigArm& arm) {
        return bone.starts_with(arm.side) && (bone.ends_with("Arm") || bone.ends_with("Hand"));
    };
    const auto source = std::ranges::find_if(from.arms, inArm);
    const auto target = std::ranges::find_if(to.arms, inArm);
    if (source == from.arms.end() || target == to.arms.end() || source->raised == target->raised) {
        return glm::dmat3(1);
    }
    return rotationOf({0, 0, (source->side == "Left" ? -72 : 72) * (target->raised ? 1 : -1)});
}

/// The shoulder takes the whole difference, and the joints beyond it only turn about other axes.
void alignArm(Track& track, const glm::dmat3& alignment, bool shoulder) {
    if (alignment == glm::dmat3(1) || (!shoulder && !track.find(Channel::Rotation))) {
        return;
    }
    KeyCurve& curve = track.curves.try_emplace(Channel::Rotation, KeyCurve(1)).first->second;
    Real3 last(0);
    for (Keyframe& key : curve) {
        const glm::dmat3 turn = rotationOf(key.value) * alignment;
        last = key.value = anglesNear(shoulder ? turn : glm::transpose(alignment) * turn, last);
        key.slopes.reset();
    }
}

} // namespace

Clip retargetedClip(const Clip& clip, const Anatomy& from, const Anatomy& to) {
    std::set<LayerId> unpinned;
    bool moves = clip.tracks.contains(from.rig.root);
    for (const auto& [bone, id] : from.rig.bones) {
        moves = moves || clip.tracks.contains(id);
        if (!canBePinned(to, bone)) {
            unpinned.insert(id);
        }
    }
    Clip source = withPinsBaked(from.space.rest(), clip, unpinned);
    Clip result = clip;
    result.tracks.clear();
    if (!moves) {
        return result;
    }
    const auto carry = [&](LayerId old, LayerId now, const std::string& bone) {
        Track track = from.space.fromLayer(old, source.tracks[old]);
        track.curves.erase(Channel::Frame);
        alignArm(track, armAlignment(from, to, bone), std::ranges::count(to.arms, now, &RigArm::top) > 0);
        if (!track.curves.empty()) {
            result.tracks[now] = to.space.toLayer(now, track, glm::dmat3(to.gaitLength / from.gaitLength));
        }
    };
    carry(from.rig.root, to.rig.root, "");
    for (const auto& [bone, id] : from.rig.bones) {
        if (to.rig[bone] != LayerId::None) {
            carry(id, to.rig[bone], bone);
        }
    }
    const auto pinned = [&](const RigLeg& leg) { return result.find(leg.foot, Channel::Pin) != nullptr; };
    if (std::ranges::none_of(to.legs, pinned)) {
        putOnGround(to, result, GroundContact::Above);
    }
    return result;
}

} // namespace tuff
