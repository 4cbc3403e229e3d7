#include "engine/document/layer_arranging.hpp"
#include "engine/document/object_motion.hpp"
#include "engine/document/pivot.hpp"
#include "engine/document/placement.hpp"
#include "engine/operations/builtin/builtin.hpp"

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

Status runUngroup(OperationContext& context, const NoParameters&) {
    const Layer group = *context.document.find(context.layer);
    if (!group.asGroup() || hasLinks(context.document, group.id)) {
        return fail("\"{}\" {}", group.name,
                    group.asGroup() ? "has linked copies; delete them first" : "is not a group");
    }
    if (hasKeys(context.document.clips, group.id)) {
        context.warnings.push_back(fmt::format("dropped the keys of \"{}\"", group.name));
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

Status runMerge(OperationContext& context, const NoParameters&) {
    std::vector<LayerId> ids{context.layer};
    if (const Layer& layer = *context.document.find(context.layer); !layer.asGroup()) {
        const Layer* parent = parentOf(context.document, layer.id);
        const LayerList& siblings = parent ? parent->children() : context.document.layers;
        const auto below = std::ranges::find(siblings, &layer, &Shared<Layer>::get) + 1;
        if (below == siblings.end()) {
            return fail("there is no layer below \"{}\" to merge it into", layer.name);
        }
        ids.push_back((*below)->id);
    }
    const Document before = context.document;
    TUFF_TRY(merged, mergeLayers(context.document, ids, context.warnings, context.progress));
    forEachLayer(before.layers, [&](const Layer& old) {
        if (hasKeys(before.clips, old.id) && !context.document.find(old.id)) {
            addNewLines(context.warnings, {"dropped the keys of the merged layers"});
        }
    });
    context.layer = merged;
    return {};
}

} // namespace

void addLayerTreeOperations(OperationRegistry& registry) {
    const ParameterTable<NoParameters> none;
    registry.add(defineOperation(
        takingLayersTogether({"group-layer", "Group layer", "Puts layers in one new group.", Target::Layer}),
        none, runGroup));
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
    registry.add(defineOperation({"merge-layers", "Merge",
                                  "Merges a layer into the one below it, or a group into one layer.",
                                  Target::Layer, true},
                                 none, runMerge));
}

} // namespace tuff
