#include "engine/operations/one_shot.hpp"

#include "engine/document/flipbook.hpp"
#include "engine/document/working_state.hpp"

#include <algorithm>

namespace tuff {

bool marksResult(const Operation& operation, const Document& before, const Document& after, bool marked) {
    const Selection& earlier =
        after.selection.empty() ? before.selection : before.selectionIn(after.selectionLayer);
    return operation.input != OperationInput::Kind::None ||
           (!after.sameContent(before) && (marked || earlier.empty()));
}

LayerId layerOfSelection(const Document& document) {
    const LayerId own = shownSelectionLayer(document);
    return own == LayerId::None ? storedActiveLayer(document) : own;
}

std::string describeLimit(std::string_view subject, const Document& document, LayerId layer) {
    return fmt::format("{} works only on the {} selected in \"{}\"; select-none drops the selection", subject,
                       countOf(document.selection.cells().solidCount(), "cell"),
                       document.find(layer) ? document.find(layer)->name : "");
}

Result<OneShotOutcome> runOneShot(const OperationRegistry& registry, OperationCall call,
                                  const Document& document, Progress& progress) {
    const Operation* operation = operationOf(registry, call);
    const bool maskable = operation && !document.selection.empty() &&
                          (operation->target == Target::Voxels || operation->wholeModel);
    if (maskable && call.firstLayer() == LayerId::None) {
        call.layers = {layerOfSelection(document)};
    }
    const auto masked = std::ranges::find_if(
        call.layers, [&](LayerId id) { return maskable && !document.selectionIn(id).empty(); });
    TUFF_TRY(outcome, runOperation(registry, call, document, progress));
    OneShotOutcome result{std::move(outcome)};
    Document& after = result.document;
    const bool changesSelection = !after.sameSelection(document);
    if (changesSelection && marksResult(*operation, document, after)) {
        after.selection = {};
        settleSelection(after);
    } else if (masked != call.layers.end() && !(changesSelection && after.sameContent(document))) {
        result.limit = describeLimit(call.name, document, *masked);
    }
    if (changesSelection && !after.selection.empty()) {
        storeActiveLayer(after.workingState, after.selectionLayer);
    }
    return result;
}

} // namespace tuff
