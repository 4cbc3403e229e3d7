#pragma once

#include "ui/shell/files/side_files.hpp"

namespace tuff {

/// They load and save the recipe of the World panel.
void addRecipeCommands(const SideFileHost& host);
void openRecipe(const SideFileHost& host, const Path& path);

} // namespace tuff
