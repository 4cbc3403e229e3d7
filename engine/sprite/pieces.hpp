#pragma once

#include "engine/sprite/model.hpp"
#include "engine/sprite/plan.hpp"

namespace tuff {

/// Shapes a plan's drawings, and puts them in their places.
Result<SpriteModel> makePieces(SpritePlan plan, const PictureFile& file, SpriteOptions options,
                               Progress& progress);

} // namespace tuff
