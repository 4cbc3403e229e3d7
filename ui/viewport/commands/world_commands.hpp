#pragma once

#include "engine/generate/world/world_recipe.hpp"
#include "ui/viewport/workbench.hpp"

namespace tuff {

/// Those of the World panel that need no files, and the switch for smooth worlds.
void addWorldCommands(Workbench& bench);

/// Opens the World panel, with another recipe if one is given.
void showWorldPanel(Workbench& bench, const WorldRecipe* recipe = nullptr);

Need needsWorldPanel(const Workbench& bench);

} // namespace tuff
