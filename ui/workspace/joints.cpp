#include "ui/workspace/joints.hpp"

#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"
#include "engine/animation/inverse_kinematics.hpp"
#include "engine/animation/skeleton.hpp"
#include "engine/document/placement.hpp"
#include "engine/document/posing.hpp"

#include <algorithm>

namespace tuff {
namespace {

/// More would only hide the model.
constexpr std::size_t mostShownJoints = 1000;

struct JointCollector {
    const Document& rest;
    std::vector<ShownJoint> joints;

    void add(const Layer& layer, const Placement& around, std::optional<std::size_t> parent, bool attached) {
        const Placement grid = around.of(layer);
        if ((attached || !layer.attached.empty() || !boneOf(layer).empty()) &&
            joints.size() < mostShownJoints) {
            const Int3 pivot =
                layer.pivotPlaced() || layer.pose.turnsOrScales() ? layer.pivot : pivotInUse(rest, layer.id);
            joints.push_back({layer.id, grid.toWorld(Real3(pivot) / 2.0), parent});
            parent = joints.size() - 1;
        }
        const auto addChild = [&](const Layer& child) { add(child, grid, parent, !layer.asGroup()); };
        if (const GroupContent* group = layer.asGroup()) {
            forEachShown(*group, addChild);
        } else if (!layer.attached.empty()) {
            forEachShown(GroupContent{layer.attached}, addChild);
        }
    }
};

void markPinnedJoints(std::vector<ShownJoint>& joints, const Document& rest, const Clip& clip, double time) {
    for (ShownJoint& end : joints) {
        const std::optional<Limb> limb =
            clip.find(end.layer, Channel::Pin) ? limbEndingIn(rest, end.layer) : std::nullopt;
        const Layer* layer = limb ? rest.find(end.layer) : nullptr;
        if (!limb || keyedValue(clip, *layer, Channel::Pin, time).x <= 0) {
            continue;
        }
        const Real3 inParent = pivotAtRest(*layer) + keyedValue(clip, *layer, Channel::Target, time);
        end.target = parentToWorld(rest, end.layer)(inParent * layer->voxelSize.metres());
        for (ShownJoint& joint : joints) {
            joint.steered = joint.steered || joint.layer == limb->upper || joint.layer == limb->lower;
        }
    }
}

} // namespace

std::vector<ShownJoint> jointsOf(const Document& rest, const Document& posed,
                                 const std::optional<ClipTime>& moment) {
    JointCollector collector{rest};
    forEachShown(GroupContent{posed.layers},
                 [&](const Layer& layer) { collector.add(layer, {}, std::nullopt, false); });
    if (const auto clip = moment ? findClip(rest, moment->clip) : std::nullopt; clip && moment) {
        markPinnedJoints(collector.joints, rest, **clip, moment->time);
    }
    return std::move(collector.joints);
}

} // namespace tuff
