#include "engine/formats/magica/track_reader.hpp"

#include "engine/core/affine_map.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/magica/timeline.hpp"
#include "engine/formats/z_up.hpp"

#include <algorithm>

namespace tuff::magica {
namespace {

GridTransform inTuffFrame(const GridTransform& place) {
    return fromZUp.after(place).after(toZUp);
}

bool isConstant(const KeyCurve& curve) {
    return std::ranges::count(curve, curve.front().value, &Keyframe::value) == std::ssize(curve);
}

} // namespace

GridTransform restPlaceOf(const SceneNode& transform) {
    return transform.transforms.empty() ? GridTransform() : inTuffFrame(transform.transforms.begin()->second);
}

bool changesHandedness(const SceneNode& transform) {
    return std::ranges::any_of(transform.transforms, [&](const auto& key) {
        return key.second.axes.mirrors() != transform.transforms.begin()->second.axes.mirrors();
    });
}

TrackReader::TrackReader(const Scene& scene) : clip_(timelineOf(scene)) {}

template <class T>
Result<std::map<int, T>> TrackReader::played(const std::map<int, T>& keys, bool loops) {
    if (!clip_ || keys.rbegin()->first >= latestClipFrame) {
        return fail("an object has a key beyond frame {}", groupDigits(latestClipFrame - 1));
    }
    const int frames = frameNear(clip_->length);
    const int period = keys.rbegin()->first - keys.begin()->first + 1;
    // A place takes up to three curves.
    keyCount_ += 3 * keys.size() * (loops ? frames / period + 1 : 1);
    if (keyCount_ > mostKeyframes) {
        return fail("the animation has more than {} keys, with its loops written out",
                    groupDigits(mostKeyframes / 3));
    }
    return loops ? unrolled(keys, frames) : keys;
}

Status TrackReader::addPlaces(LayerId layer, const SceneNode& transform) {
    if (transform.transforms.size() < 2 || !clip_) {
        return {};
    }
    Clip& clip = *clip_;
    TUFF_TRY(keys, played(transform.transforms, transform.loops));
    const GridTransform rest = restPlaceOf(transform);
    std::map<Channel, KeyCurve> curves;
    for (const auto& [frame, inFile] : keys) {
        const GridTransform place = inTuffFrame(inFile);
        const bool mirrored = place.axes.mirrors() != rest.axes.mirrors();
        const AxisMap turn = place.axes.after(mirrored ? mirrorImage : AxisMap()).after(rest.axes.inverse());
        const double time = secondsAt(frame);
        curves[Channel::Position].push_back(
            {time, Real3(place.offset - rest.offset),
             keys.contains(frame + 1) ? Interpolation::Step : Interpolation::Linear});
        curves[Channel::Rotation].push_back(
            {time, tidied(anglesOf(asAffine(turn).matrix)), Interpolation::Step});
        curves[Channel::Frame].push_back({time, Real3(mirrored ? 1 : 0, 0, 0), Interpolation::Step});
    }
    std::erase_if(curves, [](const auto& entry) {
        return entry.first != Channel::Position && isConstant(entry.second);
    });
    clip.tracks[layer].curves.merge(curves);
    return {};
}

Status TrackReader::addModels(LayerId flipbook, const SceneNode& shape) {
    if (cyclesFreely(shape) || !clip_) {
        return {};
    }
    Clip& clip = *clip_;
    std::map<int, int> frames;
    for (const auto& [frame, model] : shape.models) {
        frames.emplace(frame, static_cast<int>(frames.size()));
    }
    TUFF_TRY(keys, played(frames, shape.loops));
    KeyCurve& curve = clip.tracks[flipbook].curves[Channel::Frame];
    for (const auto& [frame, shown] : keys) {
        curve.push_back({secondsAt(frame), Real3(shown, 0, 0), Interpolation::Step});
    }
    return {};
}

} // namespace tuff::magica
