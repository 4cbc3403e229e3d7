#pragma once

#include "engine/sprite/links/link.hpp"
#include "engine/sprite/proposals.hpp"

namespace tuff {

/// Whether both take the same part of a picture, in the same way.
bool takeSameCells(const SpriteOptions& a, const SpriteOptions& b);

/// Moves the clips' ranges and the painted depths with their drawings, if the picture has changed since
/// `link` was made and those options have not. A clip whose frames are all gone goes too, with a warning.
Status followPicture(SettledSprite& sprite, const SpriteLink& link, Warnings& warnings,
                     const Progress& progress);

} // namespace tuff
