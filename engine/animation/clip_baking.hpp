#pragma once

#include "engine/animation/clip_sampling.hpp"
#include "engine/core/progress.hpp"

#include <vector>

// Turns a clip into voxels, one volume for each frame.

namespace tuff {

struct BakedFrame {
    /// In the world's grid.
    Volume volume;
    int milliseconds = 0;
};

/// The finest voxel size that any of the samples shows.
Length bakedVoxelSize(const Document& document, const Clip& clip, const std::vector<ClipSample>& samples);

/// What the document shows at each sample, merged without holes.
Result<std::vector<BakedFrame>> bakeFrames(const Document& document, const Clip& clip,
                                           const std::vector<ClipSample>& samples, Length voxelSize,
                                           Progress& progress);

/// A flipbook that plays as the clip does, named after it. Equal frames in a row become one, and other equal
/// ones are linked copies. `document` only hands out ids.
Result<Layer> bakeToFlipbook(Document& document, const Clip& clip, const ClipSampling& sampling,
                             Progress& progress);

} // namespace tuff
