#include "engine/operations/builtin/builtin.hpp"

namespace tuff {

void addRiggingOperations(OperationRegistry&) {}

} // namespace tuff
