#pragma once

#include "ui/editor/editor.hpp"

namespace tuff {

/// Draws the markers in every view, and adds the command that places one.
void addMarkers(Editor& editor);

} // namespace tuff
