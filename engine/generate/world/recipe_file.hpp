#pragma once

#include "engine/generate/world/recipe_text.hpp"
#include "engine/platform/files.hpp"

// A world's recipe as a file. Errors name the file.
namespace tuff {

Result<WorldRecipe> loadRecipe(const Path& file, const GeneratorRegistry& generators);
Status saveRecipe(const WorldRecipe& recipe, const Path& file, const GeneratorRegistry& generators);

} // namespace tuff
