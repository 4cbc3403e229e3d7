#pragma once

#include "ui/editor/editor.hpp"

namespace tuff {

/// Gives an editor the joints and bones that show over the model, and the command that switches them.
void addBones(Editor& editor);

} // namespace tuff
