#include "engine/operations/added_operations.hpp"
#include "engine/operations/builtin/builtin.hpp"
#include "engine/operations/builtin/worlds.hpp"

namespace tuff {

OperationRegistry builtinOperations() {
    return builtinOperations(builtinGenerators());
}

OperationRegistry builtinOperations(const GeneratorRegistry& generators) {
    OperationRegistry registry;
#define TUFF_CALL(add) add(registry);
    TUFF_OPERATION_FILES(TUFF_CALL)
#undef TUFF_CALL
    addWorldOperations(registry, generators);
    return registry;
}

} // namespace tuff
