#pragma once

#include "engine/operations/operation.hpp"

namespace tuff {

/// Runs a call that has a moment on the document as that moment shows it, and carries the result back: voxels
/// as they are, and poses as keys. An operation that can be neither runs on the document at rest.
Result<Outcome> runAtMoment(const OperationRegistry& registry, OperationCall call, const Document& document,
                            Progress& progress, std::any* memory);

} // namespace tuff
