#include "engine/formats/recipe_file.hpp"

#include "engine/formats/settings_files.hpp"
#include "engine/formats/stream.hpp"

namespace tuff {

Result<WorldRecipe> loadRecipe(const Path& file, const GeneratorRegistry& generators) {
    TUFF_TRY(bytes, readSettingsFile(file, "recipe"));
    return inFile(file.string(), parseRecipe(textOf(bytes), generators));
}

Status saveRecipe(const WorldRecipe& recipe, const Path& file, const GeneratorRegistry& generators) {
    return replaceFile(file, bytesOf(formatRecipe(recipe, generators)));
}

} // namespace tuff
