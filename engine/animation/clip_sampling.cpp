#include "engine/animation/clip_sampling.hpp"

#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

/// A sample whose start is not yet rounded.
struct ExactSample {
    double start = 0;
    double time = 0;
};

/// The times at which a clip changes, from 0. Nothing if it also changes between its keys.
std::optional<std::vector<double>> jumpsOf(const Clip& clip) {
    std::vector<double> times{0};
    for (const auto& [id, track] : clip.tracks) {
        for (const auto& [channel, curve] : track.curves) {
            const auto glides = [](const Keyframe& from, const Keyframe& to) {
                return from.interpolation != Interpolation::Step && (from.value != to.value || from.slopes);
            };
            if (std::ranges::adjacent_find(curve, glides) != curve.end()) {
                return std::nullopt;
            }
            std::ranges::transform(curve, std::back_inserter(times), &Keyframe::time);
        }
    }
    std::erase_if(times, [&](double time) { return time > clip.length + timeTolerance; });
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times, [](double a, double b) { return b - a < timeTolerance; }).begin(),
                times.end());
    return times;
}

std::vector<ExactSample> samplesAtJumps(const Clip& clip, std::vector<double> jumps) {
    if (jumps.size() > 1 && jumps.back() > clip.length - timeTolerance) {
        jumps.pop_back();
    }
    std::vector<ExactSample> samples(jumps.size());
    std::ranges::transform(jumps, samples.begin(), [](double time) { return ExactSample{time, time}; });
    for (std::size_t i = jumps.size() - 1; clip.looping == Looping::PingPong && i-- > 0;) {
        samples.push_back({2 * clip.length - jumps[i + 1], jumps[i]});
    }
    return samples;
}

std::vector<ExactSample> evenSamples(const Clip& clip, double cycle, std::size_t count) {
    std::vector<ExactSample> samples(count);
    for (std::size_t i = 0; i < count; ++i) {
        const double start = cycle * static_cast<double>(i) / static_cast<double>(count);
        samples[i] = {start, timeInClip(clip, start)};
    }
    if (clip.looping == Looping::Once && count > 1) {
        samples.back().time = clip.length;
    }
    return samples;
}

/// Ends are rounded, and not durations, so that errors do not add up. What is too short is passed over.
std::vector<ClipSample> withDurations(const std::vector<ExactSample>& exact, double cycle,
                                      const ClipSampling& sampling) {
    std::vector<ClipSample> samples;
    int reached = 0;
    for (std::size_t i = 0; i < exact.size(); ++i) {
        const bool last = i + 1 == exact.size();
        const double end = last ? cycle : exact[i + 1].start;
        const int duration =
            static_cast<int>(std::lround(end * 1000 / sampling.tick)) * sampling.tick - reached;
        if (duration >= sampling.shortest || (last && samples.empty())) {
            samples.push_back({exact[i].time, std::max(duration, sampling.shortest)});
            reached += duration;
        } else if (last) {
            samples.back() = {exact[i].time, samples.back().milliseconds + duration};
        }
    }
    return samples;
}

} // namespace

Result<std::vector<ClipSample>> sampleClip(const Document& document, const Clip& clip,
                                           const ClipSampling& sampling) {
    const double cycle = clip.length * (clip.looping == Looping::PingPong ? 2 : 1);
    const std::optional<std::vector<double>> jumps =
        sampling.rate ? std::nullopt : jumpsOf(withFlipbookKeys(document, clip));
    // A last jump at the very end of a clip that plays once has no time of its own.
    const bool atJumps =
        jumps && (clip.looping != Looping::Once || jumps->back() < clip.length - timeTolerance);
    const double rate =
        std::min(1.0 * sampling.rate.value_or(sampling.usualRate), 1000.0 / sampling.shortest);
    const std::size_t count = atJumps ? jumps->size() : std::max(std::lround(cycle * rate), 1L);
    if (count > mostClipSamples) {
        return fail("\"{}\" would take {}, and the limit is {}; make it shorter, or its rate lower",
                    clip.name, countOf(count, "frame"), groupDigits(mostClipSamples));
    }
    return withDurations(atJumps ? samplesAtJumps(clip, *jumps) : evenSamples(clip, cycle, count), cycle,
                         sampling);
}

} // namespace tuff
