#include "engine/animation/motions/anatomy.hpp"

#include "engine/document/layer_arranging.hpp"
#include "engine/document/object_bounds.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <optional>
#include <utility>

namespace tuff {
namespace {

/// Shorter bones would show as tumbling cubes.
constexpr double shortestBendingLeg = 4;
/// A deeper shin, as of an extruded sprite or a leg that is drawn bent, would stick out of its knee.
constexpr double leastLegToShinDepth = 2;

enum class Extent { Own, WithChildren };

WorldBox boxInRig(const RigSpace& space, LayerId id, Extent extent) {
    WorldBox box;
    const Layer* layer = space.rest().find(id);
    if (!layer || !layer->visible) {
        return box;
    }
    if (const Box own = objectBox(space.rest(), id); !own.empty()) {
        const AffineMap map = space.mapOf(space.rest(), id);
        for (const Real3& corner : WorldBox{own.min, own.max}.corners()) {
            box.include(map(corner));
        }
    }
    for (const Shared<Layer>& child : extent == Extent::Own ? LayerList() : layer->attached) {
        box = box.joined(boxInRig(space, child->id, extent));
    }
    return box;
}

/// Those of a limb's bones that the rig has, from the body outwards.
std::vector<LayerId> chainOf(const CharacterRig& rig, const std::string& prefix,
                             std::array<const char*, 3> parts) {
    std::vector<LayerId> chain(parts.size());
    std::ranges::transform(parts, chain.begin(), [&](const char* part) { return rig[prefix + part]; });
    std::erase(chain, LayerId::None);
    return chain;
}

/// From front to back. A part without voxels has none.
double depthOf(const RigSpace& space, LayerId id) {
    const WorldBox box = boxInRig(space, id, Extent::Own);
    return box.empty() ? 0 : box.max.z - box.min.z;
}

std::optional<RigLeg> measureLeg(const Anatomy& body, const std::string& prefix) {
    const std::vector<LayerId> chain = chainOf(body.rig, prefix, {"UpperLeg", "LowerLeg", "Foot"});
    const WorldBox box = chain.empty() ? WorldBox() : boxInRig(body.space, chain[0], Extent::WithChildren);
    if (box.empty()) {
        return std::nullopt;
    }
    RigLeg leg{.top = chain[0],
               .hip = body.space.jointOf(chain[0]),
               .sole = box,
               .left = prefix.starts_with("Left"),
               .hind = prefix.ends_with("Hind")};
    leg.ankle = {leg.hip.x, box.min.y, leg.hip.z};
    const auto follows = [&](int i) { return parentOf(body.space.rest(), chain[i])->id == chain[i - 1]; };
    if (chain.size() == 3 && follows(1) && follows(2) &&
        leg.hip.y - body.space.jointOf(chain[2]).y >=
            std::max(shortestBendingLeg, leastLegToShinDepth * depthOf(body.space, chain[1]))) {
        leg.foot = chain[2];
        leg.ankle = body.space.jointOf(leg.foot);
        leg.sole = boxInRig(body.space, leg.foot, Extent::WithChildren);
        leg.sole.include(leg.ankle);
    }
    return leg;
}

std::optional<RigArm> measureArm(const Anatomy& body, const std::string& side) {
    const std::vector<LayerId> chain = chainOf(body.rig, side, {"UpperArm", "LowerArm", "Hand"});
    const WorldBox box = chain.empty() ? WorldBox() : boxInRig(body.space, chain[0], Extent::WithChildren);
    if (box.empty()) {
        return std::nullopt;
    }
    RigArm arm{side, chain[0]};
    const Real3 shoulder = body.space.jointOf(arm.top);
    const Real3 wrist = chain.size() > 1 ? body.space.jointOf(chain.back()) : 2.0 * box.centre() - shoulder;
    const double length = glm::distance(wrist, shoulder);
    arm.direction = length > 0.25 ? (wrist - shoulder) / length : arm.direction;
    if (chain.size() == 3) {
        arm.slenderness = std::clamp(length / std::max(depthOf(body.space, chain[1]), 1.0), 0.4, 1.0);
    }

    const WorldBox hand =
        chain.size() > 1 ? boxInRig(body.space, chain.back(), Extent::WithChildren) : WorldBox();
    const Real3 size = hand.empty() ? Real3(0) : hand.max - hand.min;
    const int axis = size.z > size.y ? 2 : 1;
    const double height = body.bounds.max.y - body.bounds.min.y;
    if (size[axis] > std::max(3.5, 0.25 * height)) {
        arm.held[axis] = hand.centre()[axis] < wrist[axis] - 0.2 * size[axis] ? -1 : 1;
        arm.heldLength = std::max(hand.max[axis] - wrist[axis], wrist[axis] - hand.min[axis]);
    }
    arm.raised =
        std::abs(arm.direction.x) > 0.85 && length > std::max(2.5, 0.15 * height) && arm.heldLength == 0;
    return arm;
}

} // namespace

Anatomy::Anatomy(const Document& document, CharacterRig skeleton)
    : rig(std::move(skeleton)), space(document, rig.root), bounds(boundsIn(document)) {
    for (const char* prefix : {"Left", "Right", "LeftFront", "RightFront", "LeftHind", "RightHind"}) {
        if (const std::optional<RigLeg> leg = measureLeg(*this, prefix)) {
            legs.push_back(*leg);
            legLength = std::max(legLength, leg->hip.y - bounds.min.y);
        }
        if (const std::optional<RigArm> arm = measureArm(*this, prefix)) {
            arms.push_back(*arm);
        }
    }
    const WorldBox trunk =
        boxInRig(space, rig["Hips"], Extent::Own).joined(boxInRig(space, rig["Spine"], Extent::Own));
    clearance = trunk.empty() ? legLength : trunk.min.y - bounds.min.y;
    gaitLength = std::max(legLength, std::min(0.22 * (bounds.max.y - bounds.min.y), 2 * legLength + 1));
}

WorldBox Anatomy::boundsIn(const Document& posed) const {
    const Layer& root = *posed.find(rig.root);
    const WorldBox box = tightBoundsOf(placeLayers(posed, {root.children()}));
    return box.empty() ? WorldBox{Real3(0), Real3(1)}
                       : WorldBox{box.min / root.voxelSize.metres(), box.max / root.voxelSize.metres()};
}

} // namespace tuff
