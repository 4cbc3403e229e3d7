#pragma once

#include "tuff/operations/operation.hpp"

namespace tuff {

void addDrawingOperations(OperationRegistry& registry);
void addLayerOperations(OperationRegistry& registry);
void addPaletteOperations(OperationRegistry& registry);

} // namespace tuff
