#pragma once

#include "engine/generate/preset.hpp"
#include "engine/generate/world/world_recipe.hpp"

namespace tuff {

/// Parses a recipe's TOML. Safe on untrusted text. An error names the line, the key and what is allowed.
Result<WorldRecipe> parseRecipe(std::string_view text,
                                const GeneratorRegistry& generators = builtinGenerators());
/// Writes a recipe as TOML. The options of a generator that is missing are left out.
std::string formatRecipe(const WorldRecipe& recipe,
                         const GeneratorRegistry& generators = builtinGenerators());

/// What a stratum can be: each generator as it is, and the presets that ship with Tuff.
std::vector<GeneratorPreset> stratumPresets(const GeneratorRegistry& generators);

struct ShippedWorld {
    const char* name;
    const char* title;
    const char* text;
};

const std::vector<ShippedWorld>& shippedWorlds();
/// Finds a shipped world by a name as people type it. Null if there is none.
const ShippedWorld* findShippedWorld(std::string_view name);

} // namespace tuff
