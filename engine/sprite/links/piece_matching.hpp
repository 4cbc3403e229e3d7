#pragma once

#include "engine/sprite/links/link.hpp"
#include "engine/sprite/model.hpp"

namespace tuff {

/// Gives each piece in a sprite's group the key that its drawing has in `model`, and puts the pieces in that
/// order unless the user had changed it. Returns those of the model's keys that `link` knew, so that a piece
/// which the user deleted stays deleted.
/// `sameCells` is as in `matchDrawings`.
Result<std::vector<double>> followDrawings(GroupContent& group, const SpriteLink& link,
                                           const SpriteModel& model, bool sameCells,
                                           const Progress& progress);

} // namespace tuff
