#include "engine/operations/one_shot.hpp"

#include "engine/document/working_state.hpp"

namespace tuff {

bool marksResult(const Operation& operation, const Document& before, const Document& after, bool marked) {
    return operation.supply != Supply::Kind::None ||
           (!after.sameContent(before) && (marked || before.selection.empty()));
}

std::string describeLimit(std::string_view subject, const Document& document, LayerId layer) {
    return fmt::format("{} works only on the {} selected in \"{}\"; select-none drops the selection", subject,
                       countOf(document.selection.cells().solidCount(), "cell"),
                       document.find(layer) ? document.find(layer)->name : "");
}

Result<OneShotOutcome> runOneShot(const OperationRegistry& registry, OperationCall call,
                                  const Document& document, Progress& progress) {
    const Operation* operation = operationOf(registry, call);
    const bool masked = operation && !document.selection.empty() &&
                        (operation->target == Target::Voxels || operation->wholeModel);
    if (masked && call.firstLayer() == LayerId::None) {
        call.layers = {storedActiveLayer(document)};
    }
    TUFF_TRY(outcome, runOperation(registry, call, document, progress));
    OneShotOutcome result{std::move(outcome)};
    Document& after = result.document;
    const bool changesSelection = after.selection != document.selection;
    if (changesSelection && marksResult(*operation, document, after)) {
        after.selection = {};
        after.covered = {};
    } else if (masked && !(changesSelection && after.sameContent(document))) {
        result.limit = describeLimit(call.name, document, call.firstLayer());
    }
    if (changesSelection && !after.selection.empty()) {
        storeActiveLayer(after.workingState, result.layer);
    }
    return result;
}

} // namespace tuff
