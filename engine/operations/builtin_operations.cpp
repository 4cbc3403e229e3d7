#include "tuff/operations/added_operations.hpp"
#include "tuff/operations/builtin/builtin.hpp"
#include "tuff/operations/builtin/worlds.hpp"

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
