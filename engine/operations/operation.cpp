#include "engine/operations/operation.hpp"

#include "engine/document/flatten.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/edit/stroke_mask.hpp"
#include "engine/operations/frame_repetition.hpp"
#include "engine/operations/layer_repetition.hpp"
#include "engine/operations/posed_operation.hpp"

namespace tuff {
namespace {

Result<OperationInput> inputOf(const Volume& voxels, const Palette& palette) {
    if (voxels.empty()) {
        return fail("there are no voxels to take");
    }
    return OperationInput{.voxels = voxels,
                          .entries = {palette.entries.begin(), palette.entries.end()},
                          .blocks = palette.blocks};
}

/// Puts all layers in one group, unless the model is one layer in the world's grid. Returns the layer to work
/// on: that group, or else `single`.
LayerId gatherModel(Document& document, LayerId single) {
    const bool plain = document.layers.size() == 1 && document.layers[0]->asVolume() &&
                       document.layers[0]->transform == GridTransform() &&
                       document.layers[0]->pose.atRest() && document.layers[0]->attached.empty();
    if (plain || document.layers.empty() || !document.selection.empty()) {
        return single;
    }
    const Layer group{.id = document.takeLayerId(),
                      .name = "Model",
                      .content = GroupContent{document.layers},
                      .voxelSize = finestVoxelSize(placeVisibleLayers(document))};
    document.layers = {Shared(group)};
    return group.id;
}

/// Takes away the group that `gatherModel` made. It stays if a layer of larger voxels has moved by a part of
/// one, so that a model without poses gets none.
void releaseModel(Document& document, LayerId group) {
    Document ungrouped = document;
    if (!ungroup(ungrouped, group)) {
        return;
    }
    const std::map<LayerId, const Layer*> freed = ungrouped.index();
    const auto gainsPose = [&](const Shared<Layer>& layer) {
        return layer->pose.atRest() && !freed.at(layer->id)->pose.atRest();
    };
    if (std::ranges::none_of(document.find(group)->children(), gainsPose)) {
        document = std::move(ungrouped);
    }
}

/// Puts back a selection that was set aside. What it covered is forgotten if those voxels may have changed.
void restoreSelection(const Operation& operation, const Document& before, Document& result) {
    result.copySelectionFrom(before);
    const Layer* old = before.find(before.covered.layer);
    const Layer* now = result.find(before.covered.layer);
    if (!old || !now || old->content != now->content || operation.target == Target::Document) {
        result.covered = {};
    }
}

/// Checks the layers that an operation needs, and lists them for one that takes them together.
Status takeLayers(const Operation& operation, const OperationCall& call, OperationContext& context) {
    // An operation on the document needs no layer, and there may be none.
    if (operation.takesLayersTogether && (operation.target != Target::Document || context.layerNamed)) {
        context.layers = call.layers.size() > 1 ? call.layers : std::vector{context.layer};
    }
    const auto exists = [&](LayerId id) { return context.document.find(id) != nullptr; };
    if (!std::ranges::all_of(context.layers, exists) ||
        (operation.target == Target::Layer && !exists(context.layer))) {
        return fail("there is no layer to work on");
    }
    return {};
}

/// Runs an operation with only its own layer's selection, and gives a new selection its layer.
Status runWithOwnSelection(const Operation& operation, OperationContext& context, const Values& arguments,
                           const Document& before) {
    const LayerId layer = context.layer;
    Document& result = context.document;
    const bool ofDocument = operation.target == Target::Document;
    const bool setAside =
        (!ofDocument || operation.usesSelection) && before.selectionIn(layer) != before.selection;
    if (setAside) {
        result.selection = {};
        result.selectionLayer = LayerId::None;
    }
    TUFF_CHECK(operation.run(context, arguments));
    if (setAside && result.selection.empty() && result.selectionLayer == LayerId::None) {
        restoreSelection(operation, before, result);
    } else if (setAside || !result.sameSelection(before)) {
        // An operation on the document may have selected in any layer, through the operations that it ran.
        if (!ofDocument || result.selectionLayer == LayerId::None) {
            result.selectionLayer = ofDocument ? context.layer : layer;
        }
        result.covered = context.movesSelection ? result.covered : CoveredVoxels();
    }
    settleSelection(result);
    return {};
}

} // namespace

Result<OperationInput> OperationInput::ofModel(const Document& document, Progress& progress) {
    TUFF_TRY(flat, flatten(document, progress));
    TUFF_TRY(input, inputOf(flat.volume, *document.palette));
    input.inWorld = true;
    input.model = Model{"", document};
    return input;
}

Result<OperationInput> OperationInput::ofSelection(const Document& document, LayerId layer, const Box& clip,
                                                   Progress& progress) {
    const Layer* found = document.find(layer);
    const Layer* owner = found ? ownerOf(document, *found) : nullptr;
    if (!owner || !owner->asVolume()) {
        return fail("choose a layer of voxels first");
    }
    TUFF_TRY(voxels, inside(owner->asVolume()->volume,
                            editableCells({.bounds = clip}, document.selectionIn(layer)), progress));
    return inputOf(voxels, *document.palette);
}

Result<EditTarget> OperationContext::target() const {
    TUFF_TRY(found, editTarget(document, layer));
    found.content.bounds = found.content.bounds.value_or(Box::everything()).clipped(clip);
    return found;
}

AxisMap OperationContext::toWorld() const {
    return placementOf(document, layer).axes;
}

LayerId defaultLayerFor(const Operation& operation, const Document& document) {
    const LayerId selected = operation.followsSelection() ? shownSelectionLayer(document) : LayerId::None;
    return selected == LayerId::None ? defaultLayer(document) : selected;
}

Result<Outcome> runOperation(const OperationRegistry& registry, const OperationCall& call,
                             const Document& document, Progress& progress, std::any* memory) {
    const Operation* operation = operationOf(registry, call);
    if (!operation) {
        return failUsage("there is no operation \"{}\"", call.name);
    }
    if (operation->input != OperationInput::Kind::None && !call.input) {
        return failUsage("there is nothing to take {} from",
                         std::array{"", "voxels", "colours", "layers", "pictures", "pictures",
                                    "a sky"}[static_cast<int>(operation->input)]);
    }
    if (call.moment) {
        return runAtMoment(registry, call, document, progress, memory);
    }
    if (call.layers.size() > 1 && !operation->takesLayersTogether) {
        return runOnEachLayer(registry, call, document, progress, memory);
    }
    if (const LayerId first = layerToRepeatFrom(*operation, call, document); first != LayerId::None) {
        OperationCall inFrame = call;
        inFrame.layers = {first};
        inFrame.everyFrame = false;
        return runInEveryFrame(registry, inFrame, document, progress);
    }
    std::any ownMemory;
    const Shared<OperationInput> input = call.input.value_or(Shared(OperationInput()));
    OperationContext context{{document, call.firstLayer(), operation->title},
                             progress,
                             memory ? *memory : ownMemory,
                             *input,
                             call.clip};
    context.layerNamed = call.firstLayer() != LayerId::None;
    if (!context.layerNamed) {
        const LayerId single = defaultLayerFor(*operation, document);
        context.layer = operation->wholeModel ? gatherModel(context.document, single) : single;
    }
    const LayerId start = context.layer;
    TUFF_CHECK(takeLayers(*operation, call, context));

    progress.start("Editing");
    TUFF_CHECK(runWithOwnSelection(*operation, context, call.arguments, document));
    Document& result = context.document;
    if (!document.find(start) && result.find(start)) {
        releaseModel(result, start);
    }
    // The frame that is worked on stays on show, and a new one comes up.
    if (context.layerNamed &&
        (context.layer != start || (operation->target == Target::Layer && checkEditable(document, start)))) {
        revealFrame(result, context.layer);
    }
    if (operation->target != Target::Voxels || operation->wholeModel) {
        copyTracks(result, document, context.copies);
        if (!context.settlesClips) {
            settleClips(document, result);
        }
        TUFF_CHECK(validate(result));
    }
    return Outcome(std::move(static_cast<Outcome&>(context)));
}

} // namespace tuff
