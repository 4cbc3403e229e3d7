#pragma once

#include "ui/editor/editor.hpp"

namespace tuff {

/// Gives an editor the ghosts of a paused clip's neighbouring poses, and the command that switches them.
void addOnionSkins(Editor& editor);

} // namespace tuff
