#pragma once

#include "engine/trace/film/film.hpp"
#include "engine/trace/scene.hpp"

namespace tuff::trace {

enum class Denoising { None, Builtin, OpenImageDenoise };

/// What a stage asks for, as far as it is installed.
Denoising denoisingFor(const Stage& stage);

/// A film's pixels in rows, as premultiplied linear light with the stage's exposure. Over a transparent
/// background the ground is black, and as opaque as it is shaded.
Result<std::vector<glm::vec4>> resolve(const Film& film, const Scene& scene, Denoising denoising,
                                       const Progress& progress);

} // namespace tuff::trace
