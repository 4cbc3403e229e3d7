#include "ui/workspace/playhead.hpp"

#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tuff {
namespace {

/// The seconds to the next key of a clip that only jumps, and otherwise 0.
double stillFor(const Clip& clip, double time) {
    double next = clip.length;
    for (const auto& [id, track] : clip.tracks) {
        for (const auto& [channel, curve] : track.curves) {
            const auto after = std::ranges::upper_bound(curve, time + timeTolerance, {}, &Keyframe::time);
            if (after == curve.end()) {
                continue;
            }
            if (after != curve.begin() && (after - 1)->interpolation != Interpolation::Step) {
                return 0;
            }
            next = std::min(next, after->time);
        }
    }
    return clip.looping == Looping::PingPong ? 0 : next - time;
}

std::chrono::steady_clock::time_point secondsAgo(double seconds) {
    return std::chrono::steady_clock::now() -
           std::chrono::round<std::chrono::nanoseconds>(std::chrono::duration<double>(seconds));
}

} // namespace

void Playhead::goTo(std::optional<ClipTime> moment) {
    moment_ = std::move(moment);
    started_.reset();
}

void Playhead::play(const Clip& clip) {
    returnsToRest_ = !moment_ || (playing() && returnsToRest_);
    const bool goesOn = moment_ && moment_->clip == clip.name && moment_->time < clip.length - timeTolerance;
    moment_ = {clip.name, goesOn ? moment_->time : 0};
    frameRate_ = clip.frameRate;
    elapsed_ = moment_->time;
    started_ = secondsAgo(elapsed_);
}

std::optional<ClipTime> Playhead::momentOnFrame() const {
    if (!playing() || !moment_) {
        return moment_;
    }
    return ClipTime{moment_->clip, std::floor((moment_->time + timeTolerance) * frameRate_) / frameRate_};
}

void Playhead::stop() {
    goTo(previewing() ? std::nullopt : momentOnFrame());
}

std::optional<double> Playhead::advance(const Document& document, bool held) {
    const bool wasHeld = std::exchange(held_, held);
    const std::optional<Shared<Clip>> found = moment_ ? findClip(document, moment_->clip) : std::nullopt;
    if (!found || !moment_) {
        goTo({});
        return std::nullopt;
    }
    const Clip& clip = **found;
    if (!started_ || held) {
        moment_->time = std::min(moment_->time, clip.length);
        return std::nullopt;
    }
    if (wasHeld) {
        started_ = secondsAgo(elapsed_);
    }
    elapsed_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - *started_).count();
    moment_->time = timeInClip(clip, elapsed_);
    if (clip.looping == Looping::Once && elapsed_ >= clip.length) {
        goTo(returnsToRest_ ? std::nullopt : moment_);
        return 0;
    }
    // A timeline shows the time, so outside it alone can frames be left out.
    return returnsToRest_ ? stillFor(withFlipbookKeys(document, clip), moment_->time) : 0;
}

} // namespace tuff
