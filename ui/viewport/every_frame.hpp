#pragma once

#include "engine/operations/operation.hpp"

namespace tuff {

/// A call that does the same in each frame of the flipbook around its layer, as one step. It warns of frames
/// where that fails. The registry must outlive it.
OperationCall inEveryFrame(const OperationRegistry& operations, const OperationCall& call);

} // namespace tuff
