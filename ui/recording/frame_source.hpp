#pragma once

#include "engine/image/hdr/hdr_image.hpp"
#include "ui/recording/recording.hpp"

#include <memory>

namespace tuff {

/// What one frame of a recording shows.
struct Shot {
    double time = 0;
    /// How far the model has turned, in degrees.
    double turn = 0;
    int milliseconds = 100;
};

/// Draws or traces the frames of a recording, which must outlive it.
class FrameSource {
public:
    FrameSource() = default;
    FrameSource(const FrameSource&) = delete;
    FrameSource& operator=(const FrameSource&) = delete;
    virtual ~FrameSource() = default;

    /// By how much each frame advances the progress. With 0, it may start stages of its own.
    virtual std::size_t stepsPerFrame() const { return 0; }
    virtual Result<Image> draw(const Shot& shot, Progress& progress) = 0;
    /// Only for a recording that is traced.
    virtual Result<HalfImage> drawLight(const Shot& shot, Progress& progress) = 0;
};

Result<std::unique_ptr<FrameSource>> frameSourceOf(const Recording& recording, const Progress& progress);

} // namespace tuff
