#include "engine/animation/rigging/auto_rig.hpp"

#include "engine/animation/rigging/character.hpp"
#include "engine/animation/rigging/joint_proposal.hpp"
#include "engine/animation/rigging/part_volumes.hpp"
#include "engine/animation/rigging/rig_assembly.hpp"
#include "engine/core/text.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/document/posing.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <ranges>
#include <utility>

namespace tuff {
namespace {

/// A character's parts in a new group, and what they look like from there.
struct GatheredCharacter {
    Document document;
    LayerId root = LayerId::None;
    std::vector<CharacterPart> parts;
    /// Of the body alone if that is one layer, and otherwise of all parts but those named as gear.
    Volume volume;
    Figure figure;
};

Result<GatheredCharacter> gatheredFacing(Document document, const CharacterLayers& character, Facing facing,
                                         Progress& progress) {
    TUFF_TRY(root, gatherCharacter(document, character, facing));
    const Length voxelSize = document.find(root)->voxelSize;
    GatheredCharacter made{document, root};
    std::vector<PlacedVolume> body;
    for (const Shared<Layer>& layer : document.find(root)->children()) {
        const std::vector<PlacedVolume> placed = placeLayers(document, {{layer}});
        TUFF_TRY(flat, flatten(document, placed, progress, voxelSize));
        const PartName name = PartName::of(layer->name);
        made.parts.push_back({layer->id, name, flat.volume});
        if (character.body == LayerId::None ? name.kind != PartName::Kind::Gear
                                            : layer->id == character.body) {
            body.insert(body.end(), placed.begin(), placed.end());
        }
    }
    TUFF_TRY(flat, flatten(document, body, progress, voxelSize));
    const Int3 size = flat.volume.bounds().size();
    if (size.y < 3 || std::max(size.x, size.z) < 2) {
        return fail("\"{}\" is too small to have a head, a body and legs", document.find(root)->name);
    }
    TUFF_TRY(figure, figureOf(flat.volume, *document.palette, progress));
    made.volume = flat.volume;
    made.figure = std::move(figure);
    return made;
}

Real3 namedLeftOf(const std::vector<CharacterPart>& parts) {
    std::array<Box, 3> sides;
    for (const CharacterPart& part : parts) {
        if (part.name.ofLimb()) {
            sides[part.name.side + 1] = sides[part.name.side + 1].joined(part.volume.bounds());
        }
    }
    const Real3 apart = centreOfCells(sides[2]) - centreOfCells(sides[0]);
    return sides[0].empty() || sides[2].empty() ? Real3(0) : apart * Real3(1, 0, 1);
}

/// Refuses what is mostly in separate pieces, as a sheet of sprites is, unless names tell of one body.
Status checkOneCharacter(const GatheredCharacter& gathered, bool inOneLayer) {
    const CellList& cells = gathered.figure.cells;
    const std::size_t largest = connectedPieces(cells, Touching::Corners).front().size();
    const bool named = std::ranges::any_of(gathered.parts, &PartName::ofLimb, &CharacterPart::name);
    if (inOneLayer && largest * 8 < cells.size()) {
        return fail("the layer holds many separate things; move one character to a layer of its own");
    }
    if (!inOneLayer && !named && largest * 2 <= cells.size()) {
        return fail("the layers are separate things; choose the layers of one character");
    }
    return {};
}

/// From the world to the root's voxels.
Result<Joints> givenJointsIn(const GatheredCharacter& gathered, RigTemplate kind, Joints joints) {
    const Placement grid = placementOf(gathered.document, gathered.root);
    const Box around =
        gathered.volume.bounds().grown(4 + std::max(gathered.figure.size.y, 4) * gathered.figure.step);
    for (auto& [bone, at] : joints) {
        if (boneIndex(kind, bone) < 0) {
            std::vector<std::string> names;
            std::ranges::transform(bonesOf(kind), std::back_inserter(names),
                                   [](const TemplateBone& one) { return std::string(one.name); });
            return failUsage("<joints> names \"{}\", which a {} lacks; it has {}", cleanText(bone),
                             rigTemplateNames[static_cast<int>(kind)], joinText(names, ", "));
        }
        at = glm::round(2.0 * grid.toGrid(at * grid.voxelSize.metres())) / 2.0;
        if (glm::clamp(at, Real3(around.min), Real3(around.max)) != at) {
            return fail("<joints> puts {} far outside the model", bone);
        }
    }
    return joints;
}

Status planCut(RigPlan& plan, const GatheredCharacter& gathered, const Joints& joints,
               const BoneLabels& labels, bool recolour, Progress& progress) {
    TUFF_TRY(volumes, volumesOfBones({gathered.volume, *gathered.document.palette, gathered.figure, labels},
                                     plan.kind, recolour, progress));
    for (const auto& [bone, at] : joints) {
        plan.joints[bone] = gathered.figure.toVoxels(at);
        plan.parts[bone] = {.volume = volumes[boneIndex(plan.kind, bone)]};
    }
    return {};
}

Status planParts(RigPlan& plan, const GatheredCharacter& gathered, const Joints& joints,
                 const BoneLabels& labels) {
    plan.parts = matchParts(gathered.parts, plan.kind, gathered.figure, labels);
    if (std::ranges::none_of(limbsOf(plan.kind),
                             [&](const LimbBones& limb) { return plan.parts.contains(limb.names[0]); })) {
        return fail(
            "none of the layers is an arm or a leg; choose the character's own layer, or merge its layers");
    }
    plan.joints = jointsOfParts(plan.parts, plan.kind, gathered.figure, joints);
    for (auto& [bone, at] : plan.joints) {
        at = plan.given.contains(bone) ? gathered.figure.toVoxels(joints.at(bone)) : at;
    }
    return {};
}

Real3 groundBetweenFeet(const Figure& figure, RigTemplate kind, const Joints& joints) {
    Real3 sum(0);
    for (const LimbBones& limb : limbsOf(kind)) {
        sum += limb.leg ? Real3(joints.at(limb.names[0]).z, 1, 0) : Real3(0);
    }
    return figure.toVoxels({figure.middle(), 0, sum.x / sum.y});
}

/// Removes the layer that was cut, and groups that the parts have left empty.
Status removeLeftovers(Document& document, const Document& before, const CharacterLayers& character,
                       LayerId root) {
    if (const Layer* body = document.find(character.body)) {
        for (const Shared<Layer>& child : LayerList(body->attached)) {
            TUFF_CHECK(moveLayer(document, child->id, LayerPosition::Into, root));
        }
        removeLayer(document, character.body);
    }
    for (const LayerId part : character.parts) {
        const std::vector<const Layer*> path = before.pathTo(part);
        for (const Layer* around : path | std::views::reverse) {
            if (const Layer* now = document.find(around->id);
                now && now->asGroup() && now->children().empty()) {
                removeLayer(document, around->id);
            }
        }
    }
    return {};
}

/// Gear that the user has given to a part stays with that.
Status returnGear(Document& document, const Document& before, const std::vector<CharacterPart>& gear,
                  const CharacterRig& rig) {
    for (const CharacterPart& part : gear) {
        const Layer* parent = parentOf(before, part.layer);
        if (parent && !parent->asGroup() && document.isWithin(parent->id, rig.root)) {
            TUFF_CHECK(moveLayer(document, part.layer, LayerPosition::Into, parent->id));
        }
    }
    return {};
}

Result<CharacterRig> buildRig(Document& document, GatheredCharacter& gathered,
                              const CharacterLayers& character, const RigPlan& plan) {
    std::vector<CharacterPart> gear = gathered.parts;
    std::erase_if(gear, [&](const CharacterPart& part) {
        return part.layer == character.body || std::ranges::any_of(plan.parts, [&](const auto& bone) {
                   return bone.second.layer == part.layer;
               });
    });
    const Document before = std::exchange(document, std::move(gathered.document));
    TUFF_TRY(rig, assembleRig(document, plan, gear));
    TUFF_CHECK(removeLeftovers(document, before, character, rig.root));
    TUFF_CHECK(returnGear(document, before, gear, rig));
    settleSelection(document);
    // The root takes the place of the model, and with its id also its keys.
    if (const LayerId model = character.scope.front(); character.scope.size() == 1 && !document.find(model)) {
        document.changeLayer(std::exchange(rig.root, model), [&](Layer& root) { root.id = model; });
    }
    return rig;
}

} // namespace

Result<RiggedCharacter> autoRig(Document& document, const RigRequest& request, Progress& progress) {
    std::vector<std::string> notes;
    TUFF_TRY(character, findCharacter(document, request.layers, notes));
    TUFF_TRY(gathered, gatheredFacing(document, character, Facing::PlusZ, progress));
    const bool cuts = character.body != LayerId::None;
    TUFF_CHECK(checkOneCharacter(gathered, cuts));
    const RigTemplate kind = request.kind ? *request.kind : guessTemplate(gathered.figure);
    const Facing facing =
        request.facing ? *request.facing : guessFacing(gathered.figure, kind, namedLeftOf(gathered.parts));
    if (facing != Facing::PlusZ) {
        TUFF_TRY(turned, gatheredFacing(document, character, facing, progress));
        gathered = std::move(turned);
    }
    const Figure& figure = gathered.figure;
    if (figure.size.x < 2) {
        return fail(
            "the model is one voxel wide, so it has no left and right; make it thicker, or set <facing>");
    }
    TUFF_TRY(given, givenJointsIn(gathered, kind, request.joints));
    JointProposal proposal = proposeJoints(figure, kind);
    RigPlan plan{.kind = kind, .root = gathered.root};
    for (const auto& [bone, at] : given) {
        proposal.joints[bone] = figure.fromVoxels(at);
        plan.given.insert(bone);
    }
    plan.ground = groundBetweenFeet(figure, kind, proposal.joints);
    TUFF_TRY(labels, cutByJoints(figure, kind, proposal.joints, progress));
    TUFF_CHECK(cuts ? planCut(plan, gathered, proposal.joints, labels, !request.keepInsides, progress)
                    : planParts(plan, gathered, proposal.joints, labels));

    notes.insert(notes.begin(),
                 fmt::format("rigged a {} that faces {}", rigTemplateNames[static_cast<int>(kind)],
                             facingNames[static_cast<int>(facing)]));
    if (cuts && proposal.legsGuessed && given.empty()) {
        notes.emplace_back("found no room between the legs, and placed them by colours and proportions");
    }
    const auto isMade = [&](LayerId layer) { return keepsBase(*document.find(layer)); };
    if (cuts ? isMade(character.body) : std::ranges::any_of(character.parts, isMade)) {
        notes.emplace_back(
            "the parts no longer follow the picture or the recipe that the model was made from");
    }
    TUFF_TRY(rig, buildRig(document, gathered, character, plan));
    return RiggedCharacter{rig, notes};
}

Joints jointsOfRig(const Document& document, const CharacterRig& rig) {
    const double voxel = document.find(rig.root)->voxelSize.metres();
    Joints joints;
    for (const auto& [bone, layer] : rig.bones) {
        joints[bone] =
            tidied(placementOf(document, layer).toWorld(Real3(document.find(layer)->pivot) / 2.0) / voxel);
    }
    return joints;
}

} // namespace tuff
