#pragma once

#include "engine/operations/operation.hpp"

namespace tuff {

struct OneShotOutcome : Outcome {
    /// Says so if the document's selection limited the operation. Otherwise it is empty.
    std::string limit;
};

/// As runOperation, for a front end that shows no selection, such as the command line. A call with no layer
/// goes to the layer that the selection was made in. Only selecting makes a selection: one that merely marks
/// a result, as after a paste, is dropped.
Result<OneShotOutcome> runOneShot(const OperationRegistry& registry, OperationCall call,
                                  const Document& document, Progress& progress);

} // namespace tuff
