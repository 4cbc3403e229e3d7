#pragma once

#include "engine/generate/generator.hpp"
#include "engine/operations/operation.hpp"

namespace tuff {

void addWorldOperations(OperationRegistry& registry, const GeneratorRegistry& generators);

/// Whether `operationFor` made it.
inline bool isOfGenerator(const Operation& operation, const GeneratorRegistry& generators) {
    constexpr std::string_view start = "generate-";
    return operation.name.starts_with(start) && generators.find(operation.name.substr(start.size()));
}

} // namespace tuff
