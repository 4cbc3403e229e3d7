#include "tuff/operations/builtin/builtin.hpp"

namespace tuff {

OperationRegistry builtinOperations() {
    OperationRegistry registry;
    addDrawingOperations(registry);
    addLayerOperations(registry);
    addPaletteOperations(registry);
    return registry;
}

} // namespace tuff
