#pragma once

#include "ui/editor/desktop.hpp"
#include "ui/editor/editor.hpp"

namespace tuff {

/// Adds the forms that add a reference picture and project a picture, and the drawing of references.
void addReferenceModes(Editor& editor, Desktop& desktop);

} // namespace tuff
