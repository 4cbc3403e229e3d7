#pragma once

#include "engine/operations/operation.hpp"

namespace tuff {

/// Runs a call on each of its layers in turn, and fails if any run does. It passes over a layer that an
/// earlier run has removed, and changes voxels that several of the layers share only once. The outcome's
/// label and extent are those of the first run. `memory` is as for runOperation.
Result<Outcome> runOnEachLayer(const OperationRegistry& registry, const OperationCall& call,
                               const Document& document, Progress& progress, std::any* memory);

} // namespace tuff
