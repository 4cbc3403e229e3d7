#pragma once

#include "engine/generate/generator.hpp"
#include "engine/generate/world/world_recipe.hpp"
#include "engine/operations/operation.hpp"

namespace tuff {

/// What generate-world takes besides its recipe.
struct WorldOptions {
    std::optional<std::uint64_t> seed;
    std::optional<std::vector<double>> region;
    bool keepEdits = true;

    /// Gives a recipe the seed, if there is one.
    void applySeed(WorldRecipe& recipe) const;
};

const ParameterTable<WorldOptions>& worldOptions();

void addWorldOperations(OperationRegistry& registry, const GeneratorRegistry& generators);

/// Whether `operationFor` made it.
inline bool isOfGenerator(const Operation& operation, const GeneratorRegistry& generators) {
    constexpr std::string_view start = "generate-";
    return operation.name.starts_with(start) && generators.find(operation.name.substr(start.size()));
}

} // namespace tuff
