#include "engine/generate/world/recipe_file.hpp"

#include "engine/platform/text_files.hpp"

namespace tuff {

Result<WorldRecipe> loadRecipe(const Path& file, const GeneratorRegistry& generators) {
    TUFF_TRY(text, readTextFile(file, "recipe"));
    return inFile(utf8Of(file), parseRecipe(text, generators));
}

Status saveRecipe(const WorldRecipe& recipe, const Path& file, const GeneratorRegistry& generators) {
    return replaceFile(file, bytesOf(formatRecipe(recipe, generators)));
}

} // namespace tuff
