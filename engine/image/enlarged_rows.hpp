#pragma once

#include "engine/image/image.hpp"

namespace tuff {

/// The zlib stream of an RGB PNG in which each pixel is a square of `factor` pixels a side. The enlarged
/// image is never made. `factor` is at least 2, and an enlarged row has at most 8192 pixels.
Bytes deflateEnlargedRows(const Image& image, int factor);

} // namespace tuff
