#pragma once

#include "engine/sprite/links/link.hpp"
#include "engine/sprite/model.hpp"

namespace tuff {

/// Gives each piece in a sprite's group the key that its drawing has in `model`, and puts the pieces in that
/// order unless the user had changed it. Returns those of the model's keys that `link` knew, so that a piece
/// which the user deleted stays deleted.
///
/// A drawing that is unchanged is known wherever it goes. A changed one is known by its neighbours, if
/// `sameCells` says that the options take the same part of the picture as before, and otherwise only at its
/// old place.
Result<std::vector<double>> followDrawings(GroupContent& group, const SpriteLink& link,
                                           const SpriteModel& model, bool sameCells,
                                           const Progress& progress);

} // namespace tuff
