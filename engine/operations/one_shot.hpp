#pragma once

#include "engine/operations/operation.hpp"

namespace tuff {

struct OneShotOutcome : Outcome {
    /// Says so if the document's selection limited the operation. Otherwise it is empty.
    std::string limit;
};

/// Whether the selection that an operation has changed now only marks its result, as after a paste, and was
/// not asked for. `marked` says the same of the selection before.
bool marksResult(const Operation& operation, const Document& before, const Document& after,
                 bool marked = false);

/// The layer that a document's selection masks. For a selection that names none, it is the stored active
/// layer.
LayerId layerOfSelection(const Document& document);

/// Says that a document's selection limits `subject`, an operation or a script.
std::string describeLimit(std::string_view subject, const Document& document, LayerId layer);

/// Runs a call as runOperation does, for a front end that shows no selection, such as the command line. A
/// call with no layer goes to the layer that the selection was made in. Only selecting makes a selection: one
/// that merely marks a result, as after a paste, is dropped.
Result<OneShotOutcome> runOneShot(const OperationRegistry& registry, OperationCall call,
                                  const Document& document, Progress& progress);

} // namespace tuff
