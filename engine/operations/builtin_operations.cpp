#include "tuff/operations/added_operations.hpp"
#include "tuff/operations/builtin/builtin.hpp"
#include "tuff/operations/builtin/worlds.hpp"

namespace tuff {

OperationRegistry builtinOperations() {
    return builtinOperations(builtinGenerators());
}

OperationRegistry builtinOperations(const GeneratorRegistry& generators) {
    OperationRegistry registry;
    addBrushOperations(registry);
    addShapeOperations(registry);
    addSurfaceOperations(registry);
    addSelectionOperations(registry);
    addMovingOperations(registry);
    addModelOperations(registry);
    addAdjustingOperations(registry);
    addBreakingOperations(registry);
    addLayerOperations(registry);
    addLayerTreeOperations(registry);
    addPaletteOperations(registry);
    addSpriteOperations(registry);
    addImportOperations(registry);
    addGeneratingOperations(registry);
    addWorldOperations(registry, generators);
    return registry;
}

} // namespace tuff
