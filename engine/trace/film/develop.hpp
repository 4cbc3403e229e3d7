#pragma once

#include "engine/document/stage/stage.hpp"
#include "engine/image/hdr/hdr_image.hpp"
#include "engine/image/image.hpp"

namespace tuff::trace {

/// Turns linear light into sRGB, with the stage's bloom, vignette and tone curve.
Image develop(const HalfImage& light, const Stage& stage);

} // namespace tuff::trace
