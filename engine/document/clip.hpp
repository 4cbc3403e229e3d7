#pragma once

#include "engine/core/error.hpp"
#include "engine/document/layer.hpp"

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

// Animation as data. engine/animation evaluates it.

namespace tuff {

inline constexpr std::size_t mostClips = 1000;
/// In all the clips of a document, with their events.
inline constexpr std::size_t mostKeyframes = 2'000'000;
/// In seconds.
inline constexpr double shortestClip = 0.001;
inline constexpr double longestClip = 36'000;
inline constexpr int highestFrameRate = 240;
/// Times that are closer than this, in seconds, are the same time.
inline constexpr double timeTolerance = 1e-5;

/// What a curve drives. The first three replace the members of a layer's pose.
enum class Channel {
    Position,
    Rotation,
    Scale,
    /// 0 or 1.
    Visible,
    /// The current frame of a flipbook, from 0.
    Frame,
    /// From 0 to 1: how firmly inverse kinematics holds the layer at its target, by turning its parent and
    /// its grandparent.
    Pin,
    /// Where a pinned layer is held: the position that would put it there if all its ancestors were at rest.
    Target,
};
inline constexpr std::array channelNames{"position", "rotation", "scale", "visible",
                                         "frame",    "pin",      "target"};

/// Whether a channel has one number, which is the `x` of its values. Their other components are 0.
inline bool isScalar(Channel channel) {
    return channel == Channel::Visible || channel == Channel::Frame || channel == Channel::Pin;
}
/// Whether a channel jumps from key to key. All its keys are steps.
inline bool isDiscrete(Channel channel) {
    return channel == Channel::Visible || channel == Channel::Frame;
}

enum class Interpolation { Step, Linear, Eased, Bezier };
inline constexpr std::array interpolationNames{"step", "linear", "eased", "bezier"};

/// A Bézier curve's rates of change before and after a key, per second. Its handles lie a third of the way to
/// the neighbouring keys.
struct Slopes {
    Real3 in{0};
    Real3 out{0};

    bool operator==(const Slopes&) const = default;
};

struct Keyframe {
    /// In seconds.
    double time = 0;
    Real3 value{0};
    /// How the curve goes on to the next key. Each Euler angle goes by itself, so 0 to 360 is a full turn.
    Interpolation interpolation = Interpolation::Linear;
    /// Without them the curve passes smoothly, and does not overshoot.
    std::optional<Slopes> slopes;

    bool operator==(const Keyframe&) const = default;
};

/// At least one key, in order of time. The first value holds before them, and the last after them.
using KeyCurve = std::vector<Keyframe>;

/// The keys of one layer in one clip. A channel without a curve keeps the layer's own value.
struct Track {
    std::map<Channel, KeyCurve> curves;
    /// Which way the knee or the elbow points while the layer is pinned, along the axes of its grandparent's
    /// pose.
    Real3 bend{0, 0, 1};

    const KeyCurve* find(Channel channel) const {
        const auto found = curves.find(channel);
        return found == curves.end() ? nullptr : &found->second;
    }

    bool operator==(const Track&) const = default;
};

/// A named moment, such as a footstep.
struct ClipEvent {
    double time = 0;
    std::string name;

    bool operator==(const ClipEvent&) const = default;
};

enum class Looping { Loop, Once, PingPong };
inline constexpr std::array loopingNames{"loop", "once", "ping-pong"};

struct Clip {
    /// No two clips of a document have the same name, and none has an empty one.
    std::string name;
    /// In seconds. Keys beyond it are kept, and shape the curve up to it.
    double length = 1;
    /// Frames a second, which the timeline snaps to and exports sample at. Keys may lie between frames.
    int frameRate = 30;
    Looping looping = Looping::Loop;
    /// Each has at least one curve.
    std::map<LayerId, Track> tracks;
    /// In order of time.
    std::vector<ClipEvent> events;

    const KeyCurve* find(LayerId layer, Channel channel) const {
        const auto found = tracks.find(layer);
        return found == tracks.end() ? nullptr : found->second.find(channel);
    }

    bool operator==(const Clip&) const = default;
};
using ClipList = std::vector<Shared<Clip>>;

/// A moment of the clip of that name.
struct ClipTime {
    std::string clip;
    double time = 0;

    bool operator==(const ClipTime&) const = default;
};

/// The names of one of the enums above, as the choices of a parameter.
template <std::size_t Count>
std::vector<std::string> choicesOf(const std::array<const char*, Count>& names) {
    return {names.begin(), names.end()};
}

/// A channel's value for a layer that no clip moves.
Real3 restValueOf(const Layer& layer, Channel channel);
/// The nearest value that a channel can have.
Real3 clampedValue(Channel channel, Real3 value);

/// Multiplies the times of a curve by a factor above 0, and keeps its shape. Keys that would meet become one.
void scaleTimes(KeyCurve& curve, double factor);

/// The first of "walk", "walk 2", "walk 3" and so on that is not taken.
std::string firstFreeClipName(const std::string& name, const std::function<bool(const std::string&)>& taken);

/// Checks all that is promised above, and the limits. `layers` is the result of Document::index.
Status validateClips(const ClipList& clips, const std::map<LayerId, const Layer*>& layers);

} // namespace tuff
