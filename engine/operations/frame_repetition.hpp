#pragma once

#include "engine/operations/operation.hpp"

namespace tuff {

/// The layer in a flipbook's frame that a call starts on, if it is to be repeated in the other frames. None
/// if it is to run once.
LayerId layerToRepeatFrom(const Operation& operation, const OperationCall& call, const Document& document);

/// Runs a call on such a layer, and then on its counterpart in each other frame. It fails if the first run
/// does, and warns of other frames where it cannot be done.
Result<Outcome> runInEveryFrame(const OperationRegistry& registry, OperationCall call,
                                const Document& document, Progress& progress);

} // namespace tuff
