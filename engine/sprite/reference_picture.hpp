#pragma once

#include "engine/sprite/sources.hpp"

// The pixels of a picture that is modelled over, or projected as paint.

namespace tuff {

/// A larger picture is reduced to this many pixels along its longer side.
inline constexpr int longestReferenceSide = 2048;
/// A picture with no side longer than this counts as pixel art.
inline constexpr int longestPixelArtSide = 256;

/// A picture's first frame, within the limit. Pixel art that was enlarged beyond `longestPixelArtSide` gets
/// its true size back.
Result<Image> referenceImageOf(const PictureFile& file, Progress& progress);

/// In voxels: one for each pixel of pixel art, and for any other picture a size that is quick to model.
int defaultReferenceHeight(const PictureFile& file);

/// Decodes Reference::png, which may come from any file, and keeps it within the limit.
Result<Image> decodeReference(ByteView png, Progress& progress);

} // namespace tuff
