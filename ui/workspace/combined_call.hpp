#pragma once

#include "engine/operations/operation.hpp"

#include <string>
#include <vector>

namespace tuff {

/// A call that runs several in turn, as one step. It fails if any does, and keeps `layer` as the one to go on
/// with. The registry must outlive it.
OperationCall combinedCall(const OperationRegistry& operations, const std::string& title, LayerId layer,
                           std::vector<OperationCall> calls);

} // namespace tuff
