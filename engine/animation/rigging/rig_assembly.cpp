#include "engine/animation/rigging/rig_assembly.hpp"

#include "engine/document/layer_arranging.hpp"
#include "engine/document/pivot.hpp"
#include "engine/document/placement.hpp"
#include "engine/document/posing.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace tuff {
namespace {

void placePivotAt(Layer& layer, Real3 point) {
    movePivot(layer, pivotNear(point));
    layer.pivotOnOrigin = layer.pivot == Int3(0);
}

/// Puts a layer last among the children of another.
Status adoptLast(Document& document, LayerId layer, LayerId parent) {
    const LayerList& children = document.find(parent)->children();
    return children.empty() ? moveLayer(document, layer, LayerPosition::Into, parent)
                            : moveLayer(document, layer, LayerPosition::Below, children.back()->id);
}

LayerId layerForBone(Document& document, const RigPlan& plan, const std::string& bone) {
    const CharacterPart part = plan.parts.contains(bone) ? plan.parts.at(bone) : CharacterPart();
    LayerId id = part.layer;
    if (id == LayerId::None) {
        id = document.takeLayerId();
        document.changeLayer(plan.root, [&](Layer& root) {
            root.children().emplace_back(Layer{
                .id = id, .name = bone, .content = VolumeContent{part.volume}, .voxelSize = root.voxelSize});
        });
    }
    const Real3 joint =
        placementOf(document, id).toGrid(placementOf(document, plan.root).toWorld(plan.joints.at(bone)));
    document.changeLayer(id, [&](Layer& layer) {
        markAsBone(layer, bone);
        if (!layer.pivotPlaced() || plan.given.contains(bone)) {
            placePivotAt(layer, joint);
        }
    });
    return id;
}

/// Of the bones that gear touches, that whose middle is nearest. A hand counts as nearer than it is, and
/// no limb bears what lies in the middle of the body.
std::string bearerOf(const RigPlan& plan, const CharacterPart& part) {
    if (part.name.kind == PartName::Kind::Trunk || part.name.kind == PartName::Kind::Neck) {
        return "Spine";
    }
    const Box gear = part.volume.bounds();
    const bool central = std::abs(centreOfCells(gear).x - plan.ground.x) < 1;
    const auto distance = [&](const MatchedParts::value_type& bone) {
        const Box box = bone.second.volume.bounds();
        const double gap = glm::length(Real3(glm::max(-box.clipped(gear).size(), 0)));
        const double apart = glm::distance(centreOfCells(box), centreOfCells(gear));
        return std::pair(box.empty() || (central && oppositeBone(bone.first) != bone.first),
                         10 * gap + apart * (bone.first.ends_with("Hand") ? 0.3 : 1));
    };
    return plan.parts.empty() ? "Hips" : std::ranges::min_element(plan.parts, {}, distance)->first;
}

} // namespace

Result<CharacterRig> assembleRig(Document& document, const RigPlan& plan,
                                 const std::vector<CharacterPart>& gear) {
    CharacterRig rig{plan.kind, plan.root};
    document.changeLayer(plan.root, [&](Layer& root) {
        markAsRig(root, plan.kind);
        placePivotAt(root, plan.ground);
    });
    for (const TemplateBone& bone : bonesOf(plan.kind)) {
        if (const std::string name(bone.name); plan.joints.contains(name)) {
            rig.bones[name] = layerForBone(document, plan, name);
            if (!bone.parent.empty()) {
                TUFF_CHECK(adoptLast(document, rig[name], rig[parentAmong(plan.joints, plan.kind, name)]));
            }
        }
    }
    for (const CharacterPart& part : gear) {
        TUFF_CHECK(adoptLast(document, part.layer, rig[bearerOf(plan, part)]));
    }
    return rig;
}

} // namespace tuff
