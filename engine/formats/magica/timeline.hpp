#pragma once

#include "engine/document/clip.hpp"
#include "engine/formats/magica/scene.hpp"

#include <cmath>
#include <map>
#include <optional>

// How MagicaVoxel plays keys. An object glides from one place to the next, and turns and changes its model at
// once. It waits before its first key, and after its last unless it loops.
namespace tuff::magica {

/// A file numbers its frames, and has no speed.
inline constexpr int framesPerSecond = 10;
inline constexpr int millisecondsPerFrame = 1000 / framesPerSecond;
/// Half of the longest clip, so that a loop which starts before this frame ends within that.
inline constexpr int latestClipFrame = static_cast<int>(longestClip) * framesPerSecond / 2;

inline double secondsAt(int frame) {
    return 1.0 * frame / framesPerSecond;
}
inline int frameNear(double seconds) {
    return static_cast<int>(std::lround(seconds * framesPerSecond));
}

/// The value of the last key at or before a frame, or else of the first. There must be a key.
template <class T>
const T& heldAt(const std::map<int, T>& keys, int frame) {
    const auto after = keys.upper_bound(frame);
    return std::prev(after, after == keys.begin() ? 0 : 1)->second;
}

/// The keys of a loop, repeated until they cover that many frames.
template <class T>
std::map<int, T> unrolled(const std::map<int, T>& loop, int frames) {
    std::map<int, T> keys = loop;
    const int first = loop.begin()->first;
    const int period = loop.rbegin()->first - first + 1;
    for (int shift = period; first + shift < frames; shift += period) {
        for (const auto& [frame, value] : loop) {
            keys.emplace_hint(keys.end(), frame + shift, value);
        }
    }
    return keys;
}

/// Keeps only the first `count` keys if `unrolled` gives the others back, and returns whether it does.
template <class T>
bool rollUp(std::map<int, T>& keys, std::int64_t count, int frames) {
    if (count < 2 || count > std::ssize(keys)) {
        return false;
    }
    std::map<int, T> loop(keys.begin(), std::next(keys.begin(), count));
    if (unrolled(loop, frames) != keys) {
        return false;
    }
    keys = std::move(loop);
    return true;
}

int lastKeyOf(const SceneNode& node);

/// Whether a shape cycles its models from frame 0, as a flipbook does with no keys.
bool cyclesFreely(const SceneNode& shape);

/// The clip that a scene's keys go into, without tracks. Nothing if flipbooks alone can play the scene.
std::optional<Clip> timelineOf(const Scene& scene);

/// Makes `timelineOf` give a clip's name, length, rate and way of looping. With none, the scene names none.
void setTimeline(Scene& scene, const Clip* clip);

} // namespace tuff::magica
