#pragma once

#include "ui/viewport/workbench.hpp"

// The camera, active layer, colours, mirrors, clipping and folded groups, which come back with a document.
namespace tuff {

/// The open document's working state, with the view as it is now.
Attachments workingStateOf(const Workbench& bench);

/// The committed document with that state, as it is saved.
Document documentToSave(const Workbench& bench);

/// Takes the view from the document that has just been opened. Values that are missing or unusable are
/// skipped.
void restoreView(Workbench& bench);

} // namespace tuff
