#pragma once

#include "engine/operations/operation.hpp"

namespace tuff {

/// A call that does the same in each frame of the flipbook around its layer, as one step. It warns of frames
/// where that fails. The registry must outlive it.
OperationCall inEveryFrame(const OperationRegistry& operations, OperationCall call);

/// The layer to make active on going to a frame, so that the tools go on working if that is a group.
LayerId layerToEditIn(const Document& document, LayerId frame, LayerId active);

} // namespace tuff
