#include "engine/operations/frame_repetition.hpp"

#include "engine/core/text.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/document/linked_copies.hpp"

namespace tuff {
namespace {

/// Whether what a layer shows has changed already, as it has for a linked copy of an earlier frame.
bool showsChange(const Document& before, const Document& now, LayerId layer) {
    const Layer* own = now.find(layer);
    return !own || ownerOf(now, *own)->content != ownerOf(before, *before.find(layer))->content;
}

/// Takes from `done` only some layers, with all that they hold.
void takeLayers(Document& document, const Document& done, std::initializer_list<LayerId> ids) {
    for (const LayerId id : ids) {
        if (const Layer* changed = done.find(id); changed && document.find(id)) {
            document.changeLayer(id, [&](Layer& layer) { layer = *changed; });
        }
    }
    document.nextLayerId = done.nextLayerId;
}

} // namespace

LayerId layerToRepeatFrom(const Operation& operation, const OperationCall& call, const Document& document) {
    if (!call.everyFrame && !operation.repeatsInFrames) {
        return LayerId::None;
    }
    const LayerId layer =
        call.firstLayer() == LayerId::None ? defaultLayerFor(operation, document) : call.firstLayer();
    const Layer* flipbook = flipbookAround(document, layer);
    if (flipbook && flipbook->id == layer) {
        return operation.repeatsInFrames ? topVoxelLayerIn(document, *flipbook) : LayerId::None;
    }
    return flipbook && (call.everyFrame || call.firstLayer() == LayerId::None) ? layer : LayerId::None;
}

Result<Outcome> runInEveryFrame(const OperationRegistry& registry, OperationCall call,
                                const Document& document, Progress& progress) {
    const LayerId start = call.firstLayer();
    TUFF_TRY(all, runOperation(registry, call, document, progress));
    const Document first = all.document;
    const std::vector<const Layer*> path = document.pathTo(start);
    const bool reachesFurther = operationOf(registry, call)->target == Target::Document;
    std::size_t leftOut = 0;
    for (const Shared<Layer>& frame : flipbookAround(document, start)->asGroup()->children) {
        const LayerId layer = counterpartIn(document, frame->id, start);
        if (layer == LayerId::None) {
            ++leftOut;
            continue;
        }
        if (std::ranges::count(path, frame.get()) > 0 || layer == start ||
            showsChange(document, all.document, layer)) {
            continue;
        }
        // Each frame starts from the same selection and palette, whatever the first run did to them.
        Document turned = all.document;
        turned.selection = document.selectionIn(start);
        turned.selectionLayer = layer;
        turned.covered = document.covered;
        turned.palette = document.palette;
        revealFrame(turned, layer);
        call.layers = {layer};
        const Result<Outcome> outcome = runOperation(registry, call, turned, progress);
        TUFF_CHECK(progress.status());
        if (!outcome) {
            ++leftOut;
            continue;
        }
        if (reachesFurther) {
            // What it does outside the frame has been done once, and must not pile up.
            takeLayers(all.document, outcome->document,
                       {frame->id, ownerOf(turned, *turned.find(layer))->id});
        } else {
            all.document = outcome->document;
        }
        addNewLines(all.warnings, outcome->warnings);
        addNewLines(all.notes, outcome->notes);
    }
    all.document.copySelectionFrom(first);
    all.document.palette = first.palette;
    revealFrame(all.document, start);
    TUFF_CHECK(validate(all.document));
    all.label += ", in all frames";
    if (leftOut > 0) {
        all.warnings.push_back(fmt::format("left out {} where it cannot be done", countOf(leftOut, "frame")));
    }
    return all;
}

} // namespace tuff
