#include "engine/document/layer_arranging.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/document/pivot.hpp"
#include "engine/document/placement.hpp"
#include "engine/operations/builtin/builtin.hpp"

namespace tuff {
namespace {

Status runGroup(OperationContext& context, const NoParameters&) {
    Document& document = context.document;
    Layer group{.id = document.takeLayerId(),
                .name = unusedLayerName(document, "Group"),
                .pivot = pivotForGroupAround(document, context.layer)};
    document.changeLayer(std::exchange(context.layer, group.id), [&](Layer& layer) {
        group.voxelSize = layer.voxelSize;
        group.content = GroupContent{{Shared(layer)}};
        layer = group;
    });
    return {};
}

Status runUngroup(OperationContext& context, const NoParameters&) {
    const Layer group = *context.document.find(context.layer);
    if (!group.asGroup() || hasLinks(context.document, group.id)) {
        return fail("\"{}\" {}", group.name,
                    group.asGroup() ? "has linked copies; delete them first" : "is not a group");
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

Status addCopy(OperationContext& context, Layer copy, const char* suffix) {
    copy.name += suffix;
    copy.locked = false;
    const LayerId original = std::exchange(context.layer, copy.id);
    insertAbove(context.document, original, std::move(copy));
    return {};
}

Status runDuplicateLayer(OperationContext& context, const NoParameters&) {
    Layer layer = *context.document.find(context.layer);
    // A duplicate is independent, also of what a linked copy shows.
    if (layer.asLink()) {
        takeContent(layer, *ownerOf(context.document, layer));
    }
    return addCopy(context, copyOfLayer(context.document, layer), " copy");
}

Status runLinkLayer(OperationContext& context, const NoParameters&) {
    Layer link = *context.document.find(context.layer);
    link.content = link.asLink() ? *link.asLink() : LinkContent{link.id};
    link.id = context.document.takeLayerId();
    link.attachments.clear();
    return addCopy(context, std::move(link), " link");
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
    TUFF_TRY(merged, mergeLayers(context.document, ids, context.warnings, context.progress));
    context.layer = merged;
    return {};
}

enum class PivotPlace { Bottom, Middle, Origin };

struct PivotParameters {
    PivotPlace at = PivotPlace::Bottom;
    Int3 shift{0};
};

Status runSetPivot(OperationContext& context, const PivotParameters& given) {
    const Selection& selection = context.document.selection;
    const Box box =
        selection.empty() ? boundsOf(context.document, context.layer) : selection.cells().bounds();
    const AxisMap toWorld = context.toWorld();
    const std::array places{bottomMiddleOf(box, toWorld), box.min + box.max, Int3(0)};
    const Int3 halves = places[static_cast<int>(given.at)] + toWorld.inverse()(given.shift);
    context.document.changeLayer(context.layer, [&](Layer& layer) { layer.pivot = halves; });
    return {};
}

} // namespace

void addLayerTreeOperations(OperationRegistry& registry) {
    const ParameterTable<NoParameters> none;
    registry.add(defineOperation(
        coveringChildren({"group-layer", "Group layer", "Puts a layer in a new group.", Target::Layer}), none,
        runGroup));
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
    registry.add(defineOperation(coveringChildren({"duplicate-layer", "Duplicate layer",
                                                   "Adds an independent copy of a layer.", Target::Layer}),
                                 none, runDuplicateLayer));
    registry.add(defineOperation(
        coveringChildren({"link-layer", "Add linked copy",
                          "Adds a copy that shares a layer's voxels and has its own place.", Target::Layer}),
        none, runLinkLayer));
    registry.add(defineOperation({"merge-layers", "Merge",
                                  "Merges a layer into the one below it, or a group into one layer.",
                                  Target::Layer, true},
                                 none, runMerge));
    registry.add(defineOperation(
        usingSelection({"set-pivot", "Set pivot",
                        "Sets the point that a layer turns about, from the selection or else its voxels.",
                        Target::Layer}),
        ParameterTable<PivotParameters>()
            .add(&PivotParameters::at,
                 {.name = "at",
                  .help = "The middle of the underside, the very middle, or the layer's origin",
                  .choices = {"bottom", "middle", "origin"}})
            .add(&PivotParameters::shift, {.name = "shift", .help = "How far from there, in half voxels"}),
        runSetPivot));
}

} // namespace tuff
