#pragma once

#include "engine/core/progress.hpp"
#include "engine/image/image.hpp"

#include <glm/vec2.hpp>

namespace tuff {

/// The mean of the part of a rectangle that lies in an image, in linear light and weighted by area and alpha.
/// The corners are in pixels from the top left.
Pixel averageOver(const Image& image, glm::dvec2 low, glm::dvec2 high);

/// The image in proportion with no side longer than `longest`. It is never enlarged.
Result<Image> reducedToFit(const Image& image, int longest, Progress& progress);

} // namespace tuff
