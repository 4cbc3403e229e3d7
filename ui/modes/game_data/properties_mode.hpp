#pragma once

#include "ui/editor/editor.hpp"

namespace tuff {

/// Adds the command for the panel that lists and changes the active layer's properties for a game.
void addPropertiesMode(Editor& editor);

} // namespace tuff
