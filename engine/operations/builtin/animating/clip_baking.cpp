#include "engine/operations/builtin/builtin.hpp"

namespace tuff {

void addClipBakingOperations(OperationRegistry&) {}

} // namespace tuff
