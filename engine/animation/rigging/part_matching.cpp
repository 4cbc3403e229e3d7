#include "engine/animation/rigging/part_matching.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

using PartKind = PartName::Kind;
using PartList = std::vector<CharacterPart>;

Real3 middleOfPart(const CharacterPart& part) {
    return centreOfCells(part.volume.bounds());
}

/// What a part is by the bones that a cut would give most of it to.
PartKind kindByPlace(const CharacterPart& part, RigTemplate kind, const Figure& figure,
                     const BoneLabels& labels) {
    const Box box = part.volume.bounds();
    std::vector<int> counts(bonesOf(kind).size());
    forEachCell({figure.cellOf(box.min), figure.cellOf(box.max - 1) + 1}, [&](Int3 cell) {
        if (labels.at(cell) != noBone && part.volume.at(figure.origin + cell * figure.step).solid()) {
            ++counts[labels.at(cell)];
        }
    });
    const std::map<PartKind, PartKind> wholes{
        {PartKind::Hand, PartKind::Arm}, {PartKind::Foot, PartKind::Leg}, {PartKind::Hips, PartKind::Trunk}};
    std::map<PartKind, int> votes;
    for (std::size_t bone = 0; bone < counts.size(); ++bone) {
        const PartKind own = PartName::of(bonesOf(kind)[bone].name).kind;
        votes[wholes.contains(own) ? wholes.at(own) : own] += counts[bone];
    }
    return std::ranges::max_element(votes, {}, &std::map<PartKind, int>::value_type::second)->first;
}

PartList partsOfKind(const PartList& parts, std::initializer_list<PartKind> kinds) {
    PartList found = parts;
    std::erase_if(found,
                  [&](const CharacterPart& part) { return std::ranges::count(kinds, part.name.kind) == 0; });
    std::ranges::stable_sort(found, std::greater(),
                             [](const CharacterPart& part) { return part.volume.solidCount(); });
    return found;
}

/// The parts on a limb's side and end of the body, from the body outwards.
PartList partsOfLimb(const PartList& parts, const LimbBones& limb, RigTemplate kind, Real3 middle) {
    const bool biped = kind == RigTemplate::Biped;
    PartList found;
    if (biped) {
        found = limb.leg ? partsOfKind(parts, {PartKind::Leg, PartKind::Foot})
                         : partsOfKind(parts, {PartKind::Arm, PartKind::Hand});
    } else {
        found = partsOfKind(parts, {PartKind::Leg, PartKind::Foot, PartKind::Arm, PartKind::Hand});
    }
    std::erase_if(found, [&](const CharacterPart& part) {
        const Real3 offset = middleOfPart(part) - middle;
        return offset.x * limb.side < 0.5 || (!biped && (offset.z > 0) != limb.front);
    });
    std::ranges::stable_sort(found, {}, [&](const CharacterPart& part) {
        return limb.leg ? -middleOfPart(part).y : glm::distance(middleOfPart(part), middle);
    });
    return found;
}

void matchLimb(MatchedParts& matched, PartList chain, const LimbBones& limb) {
    const auto end = std::ranges::find_if(chain, [](const CharacterPart& part) {
        return part.name.kind == PartKind::Hand || part.name.kind == PartKind::Foot;
    });
    // A foot with no leg has to do the leg's work.
    if (end != chain.end() && end != chain.begin()) {
        matched[limb.names[2]] = *end;
        chain.erase(end, chain.end());
    }
    for (std::size_t i = 0; i < std::min(chain.size(), limb.names.size()); ++i) {
        matched.emplace(limb.names[i], chain[i]);
    }
}

void matchTrunk(MatchedParts& matched, const PartList& parts, RigTemplate kind) {
    const auto matchLargest = [&](const char* bone, PartKind wanted) {
        if (const PartList found = partsOfKind(parts, {wanted});
            !found.empty() && boneIndex(kind, bone) >= 0) {
            matched[bone] = found.front();
        }
    };
    matchLargest("Head", PartKind::Head);
    matchLargest("Neck", PartKind::Neck);
    matchLargest("Tail", PartKind::Tail);
    matchLargest("Hips", PartKind::Hips);
    PartList trunk = partsOfKind(parts, {PartKind::Trunk});
    std::ranges::stable_sort(trunk, {}, [&](const CharacterPart& part) {
        return middleOfPart(part)[kind == RigTemplate::Biped ? 1 : 2];
    });
    if (trunk.size() > 1 && !matched.contains("Hips")) {
        matched["Hips"] = trunk.front();
        trunk.erase(trunk.begin());
    }
    if (!trunk.empty()) {
        matched["Spine"] = trunk.front();
    }
}

/// The middle of where a part faces its parent.
Real3 meetingPoint(const Box& part, const Box& parent, int axis) {
    const bool beyond = centreOfCells(part)[axis] > centreOfCells(parent)[axis];
    Real3 point = glm::clamp(centreOfCells(part.clipped(parent)), Real3(part.min), Real3(part.max));
    const int face = beyond ? part.min[axis] : part.max[axis];
    point[axis] =
        (face + std::clamp(beyond ? parent.max[axis] : parent.min[axis], part.min[axis], part.max[axis])) /
        2.0;
    return point;
}

/// A limb that hangs turns about the middle of its top, and an outstretched arm about its inner end.
Real3 rootOfLimb(const Box& part, const LimbBones& limb) {
    Real3 point = centreOfCells(part);
    if (limb.leg || part.size().y >= part.size().x) {
        point.y = part.max.y - (limb.leg ? 0 : std::min(part.size().x, part.size().y - 1) / 2.0);
    } else {
        point.x = limb.side > 0 ? part.min.x : part.max.x;
    }
    return point;
}

/// The axis along which two boxes overlap least.
int partingAxis(const Box& a, const Box& b) {
    const Real3 shared = Real3(a.clipped(b).size()) / Real3(glm::min(a.size(), b.size()));
    return mainAxis(2.0 - shared);
}

} // namespace

MatchedParts matchParts(const std::vector<CharacterPart>& parts, RigTemplate kind, const Figure& figure,
                        const BoneLabels& labels) {
    const auto namesOne = [&](PartKind wanted) { return !partsOfKind(parts, {wanted}).empty(); };
    PartList known = parts;
    for (CharacterPart& part : known) {
        if (part.name.kind == PartKind::Unknown) {
            const PartKind placed = kindByPlace(part, kind, figure, labels);
            part.name.kind = namesOne(placed) ? PartKind::Gear : placed;
        }
    }
    MatchedParts matched;
    matchTrunk(matched, known, kind);

    // Limbs are measured from between the shoulders, and from between the front and hind legs.
    Box trunk;
    for (const CharacterPart& part :
         partsOfKind(known, {kind == RigTemplate::Biped ? PartKind::Trunk : PartKind::Leg})) {
        trunk = trunk.joined(part.volume.bounds());
    }
    Real3 middle = figure.toVoxels({figure.middle(), figure.size.y, figure.size.z / 2.0});
    middle = trunk.empty() ? middle : Real3(middle.x, trunk.max.y, centreOfCells(trunk).z);
    for (const LimbBones& limb : limbsOf(kind)) {
        matchLimb(matched, partsOfLimb(known, limb, kind, middle), limb);
    }
    return matched;
}

std::string parentAmong(const Joints& joints, RigTemplate kind, std::string_view bone) {
    const std::string_view parent = bonesOf(kind)[boneIndex(kind, bone)].parent;
    return parent.empty() || joints.contains(parent) ? std::string(parent)
                                                     : parentAmong(joints, kind, parent);
}

Joints jointsOfParts(const MatchedParts& parts, RigTemplate kind, const Figure& figure,
                     const Joints& proposed) {
    Joints joints{{"Hips", figure.toVoxels(proposed.at("Hips"))},
                  {"Spine", figure.toVoxels(proposed.at("Spine"))}};
    for (const auto& [bone, part] : parts) {
        joints.emplace(bone,
                       proposed.contains(bone) ? figure.toVoxels(proposed.at(bone)) : middleOfPart(part));
    }
    for (const auto& [bone, part] : parts) {
        const Box box = part.volume.bounds();
        const auto parent = parts.find(parentAmong(joints, kind, bone));
        if (kind == RigTemplate::Biped && (bone == "Head" || bone == "Spine")) {
            joints[bone] = {joints["Hips"].x, box.min.y,
                            bone == "Head" ? joints["Spine"].z : centreOfCells(box).z};
        } else if (parent != parts.end()) {
            joints[bone] = meetingPoint(box, parent->second.volume.bounds(),
                                        partingAxis(box, parent->second.volume.bounds()));
        } else if (bone == "Hips") {
            joints[bone] = centreOfCells(box);
        }
    }
    for (const LimbBones& limb : limbsOf(kind)) {
        if (const auto upper = parts.find(limb.names[0]); upper != parts.end()) {
            joints[limb.names[0]] = rootOfLimb(upper->second.volume.bounds(), limb);
        }
    }
    return joints;
}

} // namespace tuff
