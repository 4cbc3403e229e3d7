#pragma once

#include "engine/core/progress.hpp"
#include "engine/image/image.hpp"
#include "engine/platform/files.hpp"

#include <memory>

namespace tuff {

/// Writes an animated picture a frame at a time. All frames have one size.
class FrameEncoder {
public:
    FrameEncoder() = default;
    FrameEncoder(const FrameEncoder&) = delete;
    FrameEncoder& operator=(const FrameEncoder&) = delete;
    virtual ~FrameEncoder() = default;

    virtual Status add(const Image& frame, int milliseconds) = 0;
    /// Call it once, after at least one frame.
    virtual Status finish() = 0;
};

struct EncoderOptions {
    bool loops = true;
    bool transparent = false;
};

/// Each frame has up to 255 colours of its own, and pixels that are either opaque or clear. Durations are
/// multiples of 10 ms. The file must outlive the encoder.
std::unique_ptr<FrameEncoder> gifEncoder(FileReplacement& file, const EncoderOptions& options);

/// H.264 through the program ffmpeg, at an even rate and over black. Both arguments must outlive the encoder.
std::unique_ptr<FrameEncoder> mp4Encoder(FileReplacement& file, int rate, const Progress& progress);

inline constexpr int longestWebpSide = 16'383;
/// Lossless, with full alpha. The file must outlive the encoder.
std::unique_ptr<FrameEncoder> webpEncoder(FileReplacement& file, const EncoderOptions& options);

} // namespace tuff
