#pragma once

#include "engine/trace/film/film.hpp"
#include "engine/trace/scene.hpp"

// Adaptive sampling. Denoising leaves errors where a picture has detail or much noise, so only those pixels
// get all of the stage's samples.
namespace tuff::trace {

/// How many samples every pixel gets. Without denoising, that is all of them.
int evenSamplesOf(const Stage& stage);

/// Sets how many samples each pixel wants, from a film that has its even ones. Gives their sum.
Result<std::size_t> planSamples(Film& film, const Scene& scene, const Progress& progress);

} // namespace tuff::trace
