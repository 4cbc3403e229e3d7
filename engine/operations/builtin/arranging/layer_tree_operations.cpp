#include "engine/animation/skeleton.hpp"
#include "engine/core/text.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/object_motion.hpp"
#include "engine/document/pivot.hpp"
#include "engine/document/placement.hpp"
#include "engine/operations/builtin/builtin.hpp"
#include "engine/operations/builtin/inheritance.hpp"

namespace tuff {
namespace {

Status runGroup(OperationContext& context, const NoParameters&) {
    Document& document = context.document;
    const std::vector<LayerId> members = inListOrder(document, outermostOf(document, context.layers));
    const LayerId group = document.takeLayerId();
    const std::string name = unusedLayerName(document, "Group");
    const bool alone = members.size() == 1 && document.find(members.front())->pose.atRest();
    const Int3 pivot = pivotForGroupAround(document, members.front());
    document.changeLayer(members.front(), [&](Layer& layer) {
        layer = {.id = group,
                 .name = name,
                 .content = GroupContent{{Shared(layer)}},
                 .voxelSize = layer.voxelSize,
                 .pivot = pivot};
    });
    for (std::size_t i = 1; i < members.size(); ++i) {
        TUFF_CHECK(moveLayer(document, members[i], LayerPosition::Below, members[i - 1]));
    }
    if (!alone) {
        const Int3 underside = bottomMiddleOf(boundsOf(document, group), placementOf(document, group).axes);
        document.changeLayer(group, [&](Layer& layer) { layer.pivot = underside; });
    }
    context.layer = group;
    context.layers = {group};
    context.label = members.size() > 1 ? "Group layers" : context.label;
    return {};
}

Status runMakeFlipbook(OperationContext& context, const NoParameters& none) {
    Document& document = context.document;
    const bool alone = context.layers.size() == 1;
    if (const Layer& layer = *document.find(context.layer); alone && layer.isFlipbook()) {
        return fail("\"{}\" is a flipbook already", layer.name);
    }
    if (!alone || !document.find(context.layer)->asGroup()) {
        const std::string name = unusedLayerName(document, "Flipbook");
        TUFF_CHECK(runGroup(context, none));
        document.changeLayer(context.layer, [&](Layer& group) { group.name = name; });
    }
    document.changeLayer(context.layer,
                         [](Layer& group) { std::get<GroupContent>(group.content).flipbook = true; });
    // Tools go on in the frame on show.
    if (const GroupContent& group = *document.find(context.layer)->asGroup(); !group.children.empty()) {
        const Layer& frame = *group.children[group.currentFrame];
        const LayerId voxels = topVoxelLayerIn(document, frame);
        context.layer = voxels == LayerId::None ? frame.id : voxels;
    }
    context.layers = {context.layer};
    context.label = "Make flipbook";
    return {};
}

Status runUngroup(OperationContext& context, const NoParameters&) {
    const Layer group = *context.document.find(context.layer);
    if (!group.asGroup() || hasLinks(context.document, group.id)) {
        return fail("\"{}\" {}", group.name,
                    group.asGroup() ? "has linked copies; delete them first" : "is not a group");
    }
    if (hasKeys(context.document.clips, group.id)) {
        context.warnings.push_back(fmt::format("dropped the keys of \"{}\"", group.name));
    }
    if (const std::optional<CharacterRig> rig = rigAround(context.document, group.id);
        rig && rig->root == group.id) {
        context.warnings.push_back(
            fmt::format("\"{}\" is no longer a rig, though its parts keep their keys", group.name));
    }
    TUFF_CHECK(ungroup(context.document, group.id));
    context.layer = group.asGroup()->children.empty() ? LayerId::None : group.asGroup()->children.front()->id;
    return {};
}

struct MoveParameters {
    LayerPosition place = LayerPosition::Above;
    std::string other;
};

Status runMoveLayer(OperationContext& context, const MoveParameters& given) {
    TUFF_TRY(other, layerNamed(context.document, given.other));
    return moveLayer(context.document, context.layer, given.place, other);
}

/// A child's parent, or else the next layer in the list.
Result<LayerId> layerToMergeInto(const Document& document, const Layer& layer) {
    const Layer* parent = parentOf(document, layer.id);
    if (parent && !parent->asGroup()) {
        return parent->id;
    }
    const LayerList& siblings = parent ? parent->children() : document.layers;
    const auto below = std::ranges::find(siblings, &layer, &Shared<Layer>::get) + 1;
    if (below == siblings.end()) {
        return fail("there is no layer below \"{}\" to merge it into", layer.name);
    }
    return (*below)->id;
}

/// A layer that has taken in another is still the same part, with its keys and its bone, if it turns as
/// before. Returns the id that the merged layer then has.
LayerId keepAnimatedPart(Document& document, LayerId merged, const Layer& receiver, bool keyed) {
    const Layer& made = *document.find(merged);
    const std::string bone = boneOf(receiver);
    if ((!keyed && bone.empty()) || made.pose != receiver.pose || made.voxelSize != receiver.voxelSize) {
        return merged;
    }
    document.changeLayer(merged, [&](Layer& layer) {
        layer.id = receiver.id;
        if (!bone.empty()) {
            markAsBone(layer, bone);
        }
    });
    return receiver.id;
}

Status runMerge(OperationContext& context, const NoParameters&) {
    Document& document = context.document;
    const Document before = document;
    std::vector<LayerId> ids{context.layer};
    if (const Layer& layer = *before.find(context.layer); !layer.asGroup()) {
        TUFF_TRY(receiver, layerToMergeInto(before, layer));
        ids.push_back(receiver);
        if (before.find(receiver) == parentOf(before, layer.id)) {
            TUFF_CHECK(moveLayer(document, layer.id, LayerPosition::Above, receiver));
        }
    }
    TUFF_TRY(merged, mergeLayers(document, ids, context.warnings, context.progress));
    const Layer& receiver = *before.find(ids.back());
    context.layer = receiver.asVolume() && receiver.pivotPlaced()
                        ? keepAnimatedPart(document, merged, receiver, hasKeys(before.clips, receiver.id))
                        : merged;
    inheritGameData(before, document, context.layer);
    std::vector<std::string> unkeyed;
    forEachLayer(before.layers, [&](const Layer& old) {
        if (hasKeys(before.clips, old.id) && !document.find(old.id)) {
            unkeyed.push_back(old.name);
        }
    });
    if (!unkeyed.empty()) {
        context.warnings.push_back("dropped the keys of " + (unkeyed.size() == 1
                                                                 ? '"' + unkeyed.front() + '"'
                                                                 : countOf(unkeyed.size(), "layer")));
    }
    return {};
}

} // namespace

void addLayerTreeOperations(OperationRegistry& registry) {
    const ParameterTable<NoParameters> none;
    registry.add(defineOperation(
        takingLayersTogether({"group-layer", "Group layer", "Puts layers in one new group.", Target::Layer}),
        none, runGroup));
    registry.add(defineOperation(
        takingLayersTogether({"make-flipbook", "Make flipbook",
                              "Turns a group into a flipbook, or makes layers the frames of a new one.",
                              Target::Layer}),
        none, runMakeFlipbook));
    registry.add(
        defineOperation({"ungroup-layer", "Ungroup", "Replaces a group by the layers in it.", Target::Layer},
                        none, runUngroup));
    registry.add(defineOperation(
        coveringChildren({"move-layer", "Move layer",
                          "Moves a layer elsewhere in the list. Its voxels stay where they are.",
                          Target::Layer}),
        ParameterTable<MoveParameters>()
            .add(&MoveParameters::place,
                 {.name = "place", .help = "Where it goes", .choices = {"above", "below", "into"}})
            .add(&MoveParameters::other,
                 required("other", "The layer that it goes next to, or into as a child")),
        runMoveLayer));
    registry.add(defineOperation(
        {"merge-layers", "Merge",
         "Merges a layer into the one below it, a child into its parent, or a group into one layer.",
         Target::Layer, true},
        none, runMerge));
}

} // namespace tuff
