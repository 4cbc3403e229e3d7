#pragma once

#include "engine/document/document.hpp"

#include <optional>
#include <vector>

namespace tuff {

/// The most pictures or frames that one clip is turned into.
inline constexpr std::size_t mostClipSamples = 10'000;

/// A moment of a clip that stands for the time until the next one.
struct ClipSample {
    double time = 0;
    int milliseconds = 0;
};

struct ClipSampling {
    /// Samples a second. Without it, a clip that only jumps from key to key is sampled at its keys, and any
    /// other at `usualRate`.
    std::optional<int> rate;
    int usualRate = 10;
    /// Durations are multiples of `tick` and at least `shortest`, in milliseconds.
    int tick = 1;
    int shortest = 1;
};

/// The samples of one whole cycle, which for a clip that goes back and forth is there and back. Their
/// durations add up to that cycle, to the nearest tick. A clip that plays once ends on its final pose.
Result<std::vector<ClipSample>> sampleClip(const Document& document, const Clip& clip,
                                           const ClipSampling& sampling);

} // namespace tuff
