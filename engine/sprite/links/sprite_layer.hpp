#pragma once

#include "engine/document/document.hpp"
#include "engine/sprite/model.hpp"

namespace tuff {

/// Makes a layer show a model. A blank layer takes a single piece itself, and becomes a group for several.
///
/// In a layer that showed an earlier model, each piece keeps what the user did to it: the cells that differ
/// from its base, which follow its surfaces, and its name, its place and its duration. That stays with its
/// drawing, wherever in its file that has gone. The layer's link is still that of the earlier model.
/// `document` only hands out ids. Fails if a layer that would change is locked.
Status showSpriteModel(Document& document, Layer& layer, const SpriteModel& model,
                       const SpriteOptions& options, Progress& progress);

} // namespace tuff
