#pragma once

#include "engine/document/document.hpp"
#include "engine/sprite/model.hpp"

namespace tuff {

/// Makes a layer show a model. A blank layer takes a single piece itself, and becomes a group for several.
///
/// In a layer that showed an earlier model, each piece keeps what the user did to it: the cells that differ
/// from its base, which follow its surfaces, and its name, its place and its duration. `known` are the keys
/// that the earlier model had. `document` only hands out ids. Fails if a layer that would change is locked.
Status showSpriteModel(Document& document, Layer& layer, const SpriteModel& model,
                       std::span<const double> known, Progress& progress);

} // namespace tuff
