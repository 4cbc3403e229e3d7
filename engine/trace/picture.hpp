#pragma once

#include "engine/image/hdr/hdr_image.hpp"
#include "engine/trace/camera.hpp"
#include "engine/trace/film/film.hpp"

namespace tuff::trace {

/// Adds samples to each pixel of a film that wants them. The film's first pixel is `corner` of the camera's
/// picture. It works on all cores, and gives the same result on any number.
Status expose(Film& film, glm::ivec2 corner, const Scene& scene, const Camera& camera, int samples,
              Progress& progress, double stepsPerSample = 1);

/// Traces and denoises a picture of the stage's size, a tile at a time. It advances `progress` by
/// `stepsOfPicture` in all.
Result<HalfImage> tracePicture(const Scene& scene, const StageCamera& camera, Progress& progress);
std::size_t stepsOfPicture(const Stage& stage);

} // namespace tuff::trace
