#pragma once

#include "engine/sprite/proposals.hpp"
#include "ui/editor/desktop.hpp"
#include "ui/editor/editor.hpp"

namespace tuff {

/// Saves each tile as a model in a folder of its own among the user's settings, in the background, and adds
/// that folder to the library. It never replaces a file, as the user may have worked on it.
void addTilesToLibrary(Editor& editor, Desktop& desktop, const SettledSprite& tiles);

} // namespace tuff
