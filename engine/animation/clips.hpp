#pragma once

#include "engine/document/document.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Finds and stores the clips of a document.

namespace tuff {

/// A flipbook whose frames no clip has keys for is "free": it loops by its frames' own durations in every
/// clip. This gives those that have two frames or more.
std::vector<const Layer*> freeFlipbooksOf(const Document& document);

/// The stored clips, or else one in which the free flipbooks play.
ClipList clipsOf(const Document& document);

/// Whether a clip has tracks, and all of them lie in top-level layers that stay hidden.
bool movesOnlyHiddenLayers(const Document& document, const Clip& clip);
/// The clips that an export takes: as `clipsOf`, without those that move only hidden layers.
ClipList visibleClipsOf(Document document);

std::optional<Shared<Clip>> findClip(const Document& document, std::string_view name);
/// The same, with an error that lists the clips. With no name it takes the only clip.
Result<Shared<Clip>> clipNamed(const Document& document, const std::optional<std::string>& name);

/// The name itself if no clip has it, and otherwise "walk 2".
std::string freeClipName(const Document& document, const std::string& name);

/// Puts a clip in place of the one that is named `replaced`, or else of its own name, or else after the rest.
/// Empty curves and tracks are left out.
void storeClip(Document& document, Clip clip, std::string_view replaced = {});

/// A clip with frame keys for the free flipbooks, so that its tracks say all that changes.
Clip withFlipbookKeys(const Document& document, Clip clip);

/// How many frames a clip has at its frame rate, without the one at its very end. It is at least 1.
int frameCountOf(const Clip& clip);

} // namespace tuff
