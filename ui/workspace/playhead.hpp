#pragma once

#include "engine/document/document.hpp"

#include <chrono>
#include <optional>
#include <string>

namespace tuff {

/// The moment of a clip that the views show, and whether it is moving on. It is no part of the document.
class Playhead {
public:
    /// Nothing while the rest pose shows. The time lies within the clip.
    const std::optional<ClipTime>& moment() const { return moment_; }
    bool playing() const { return started_.has_value(); }
    /// Whether it is playing only to be watched, and will return to the rest pose.
    bool previewing() const { return playing() && returnsToRest_; }
    /// The moment, on a whole frame if it is playing.
    std::optional<ClipTime> momentOnFrame() const;

    /// Shows a moment, or the rest pose, and stops there.
    void goTo(std::optional<ClipTime> moment);
    /// Plays on from the moment on show, or else plays that clip from its start and later returns to rest.
    void play(const Clip& clip);
    /// Stops on the nearest frame, or returns to the rest pose if playing began there.
    void stop();

    /// Follows the clock and the document, whose clip may be shorter or gone. Returns the seconds until the
    /// picture next changes, if it will. While `held`, as during a stroke, it waits, and afterwards goes on
    /// from there.
    std::optional<double> advance(const Document& document, bool held = false);

private:
    std::optional<ClipTime> moment_;
    /// When the clip was at its start.
    std::optional<std::chrono::steady_clock::time_point> started_;
    /// The seconds that it had played at the last `advance`.
    double elapsed_ = 0;
    bool held_ = false;
    bool returnsToRest_ = false;
    int frameRate_ = 1;
};

} // namespace tuff
