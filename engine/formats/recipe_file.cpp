#include "engine/formats/recipe_file.hpp"

#include "engine/formats/settings_files.hpp"
#include "engine/formats/stream.hpp"

namespace tuff {

Result<WorldRecipe> loadRecipe(const Path& file, const GeneratorRegistry& generators) {
    TUFF_TRY(text, readSettingsFile(file, "recipe"));
    return inFile(file.string(), parseRecipe(text, generators));
}

Status saveRecipe(const WorldRecipe& recipe, const Path& file, const GeneratorRegistry& generators) {
    return replaceFile(file, bytesOf(formatRecipe(recipe, generators)));
}

} // namespace tuff
