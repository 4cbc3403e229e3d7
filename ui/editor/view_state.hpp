#pragma once

#include "ui/editor/editor.hpp"

// The views, active layer, colours, mirrors and folded groups, which come back with a document.

namespace tuff {

/// The open document's working state, with the views as they are now.
Attachments workingStateOf(const Editor& editor);

/// The committed document with that state, as it is saved.
Document documentToSave(const Editor& editor);

/// Takes the views from the document that has just been opened. Values that are missing or unusable are
/// skipped.
void restoreView(Editor& editor);

} // namespace tuff
