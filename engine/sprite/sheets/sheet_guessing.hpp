#pragma once

#include "engine/sprite/sources.hpp"

#include <glm/vec2.hpp>

namespace tuff {

/// The columns and rows of a picture that seems to hold like drawings in an even grid. Nothing for one that
/// does not, or is too large to tell at once.
std::optional<glm::ivec2> likelySheetGrid(const PictureFile& file);

} // namespace tuff
