#include "engine/operations/builtin/builtin.hpp"

namespace tuff {

void addMotionOperations(OperationRegistry&) {}

} // namespace tuff
