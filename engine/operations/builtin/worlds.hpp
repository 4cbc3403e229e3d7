#pragma once

#include "tuff/generate/generator.hpp"
#include "tuff/operations/operation.hpp"

namespace tuff {

void addWorldOperations(OperationRegistry& registry, const GeneratorRegistry& generators);

} // namespace tuff
