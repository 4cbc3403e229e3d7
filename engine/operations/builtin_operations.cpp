#include "tuff/operations/builtin/builtin.hpp"

namespace tuff {

OperationRegistry builtinOperations() {
    OperationRegistry registry;
    addBrushOperations(registry);
    addShapeOperations(registry);
    addSurfaceOperations(registry);
    addSelectionOperations(registry);
    addMovingOperations(registry);
    addModelOperations(registry);
    addLayerOperations(registry);
    addLayerTreeOperations(registry);
    addPaletteOperations(registry);
    addSpriteOperations(registry);
    addImportOperations(registry);
    addGeneratingOperations(registry);
    return registry;
}

} // namespace tuff
