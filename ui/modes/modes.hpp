#pragma once

#include "ui/editor/desktop.hpp"
#include "ui/editor/editor.hpp"

namespace tuff {

/// Gives an editor the commands that lead to each of Tuff's modes. The desktop must outlive their use.
void addModes(Editor& editor, Desktop& desktop);

} // namespace tuff
