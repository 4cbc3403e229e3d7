#pragma once

#include "engine/document/document.hpp"

// The attachments that say how a document was last worked on: see Document::workingState.
namespace tuff {

/// Holds the active layer, and whatever else an editor wants back when the document is opened.
inline constexpr std::string_view viewAttachment = "view";

/// Whether a document's attachment of that name belongs to its working state.
bool isWorkingState(std::string_view attachment);

void storeActiveLayer(Attachments& workingState, LayerId layer);

/// The layer to go on with: the one that was stored, or else the selection's, or else the default layer.
LayerId storedActiveLayer(const Document& document);

} // namespace tuff
