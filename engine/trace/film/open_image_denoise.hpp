#pragma once

#include "engine/core/progress.hpp"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <span>

// Intel's Open Image Denoise 2, which is loaded at the first call. It is looked for at the path in
// TUFF_OIDN_LIBRARY, or else among Tuff's modules and then among the system's libraries.
namespace tuff::trace {

bool hasOpenImageDenoise();

/// Denoises `colour` in place. The images are rows of pixels, whose w is neither read nor changed.
Status runOpenImageDenoise(glm::ivec2 size, std::span<glm::vec4> colour, std::span<glm::vec4> albedo,
                           std::span<glm::vec4> normal, const Progress& progress);

} // namespace tuff::trace
