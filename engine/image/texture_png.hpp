#pragma once

#include "engine/image/image.hpp"

#include <glm/vec2.hpp>

namespace tuff {

/// An image that is written enlarged. Sampled by nearest filtering, it looks the same at either size.
struct TexturePage : Image {
    /// Each pixel stands for a square of this many texels a side, from 1 to 16.
    int enlargement = 1;

    glm::ivec2 sizeInTexels() const { return glm::ivec2(width, height) * enlargement; }
};

/// A PNG without alpha, of up to 8192 texels a side. It suits flat colours, and is many times as fast as
/// encodePng. Its time and memory follow the page's pixels, whatever the enlargement.
Bytes encodeTexturePng(const TexturePage& page);

} // namespace tuff
