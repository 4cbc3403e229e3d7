#include "engine/operations/one_shot.hpp"

#include "engine/document/working_state.hpp"

namespace tuff {

Result<OneShotOutcome> runOneShot(const OperationRegistry& registry, OperationCall call,
                                  const Document& document, Progress& progress) {
    const Operation* operation = operationOf(registry, call);
    const bool masked = operation && !document.selection.empty() &&
                        (operation->target == Target::Voxels || operation->wholeModel);
    if (masked && call.layer == LayerId::None) {
        call.layer = storedActiveLayer(document);
    }
    TUFF_TRY(outcome, runOperation(registry, call, document, progress));
    OneShotOutcome result{std::move(outcome)};
    Document& after = result.document;
    const bool pastes = operation->supply != Supply::Kind::None;
    const bool changesSelection = after.selection != document.selection;
    const bool selects = changesSelection && !pastes && after.sameContent(document);
    if (changesSelection && !selects && (pastes || document.selection.empty())) {
        after.selection = {};
        after.covered = {};
    } else if (masked && !selects) {
        result.limit =
            fmt::format("{} worked only on the {} selected in \"{}\"; select-none drops the selection",
                        call.name, countOf(document.selection.cells().solidCount(), "cell"),
                        document.find(call.layer) ? document.find(call.layer)->name : "");
    }
    if (changesSelection && !after.selection.empty()) {
        storeActiveLayer(after.workingState, result.layer);
    }
    return result;
}

} // namespace tuff
