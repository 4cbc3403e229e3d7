#include "engine/document/clip.hpp"

#include "engine/core/text.hpp"
#include "engine/document/document.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace tuff {
namespace {

bool isModest(Real3 numbers) {
    return glm::all(glm::lessThanEqual(glm::abs(numbers), Real3(1e15)));
}

bool isClipTime(double time) {
    return time >= 0 && time <= longestClip;
}

bool areCrowded(const Keyframe& earlier, const Keyframe& later) {
    return later.time - earlier.time < timeTolerance;
}

bool isSoundCurve(Channel channel, const KeyCurve& curve) {
    const auto sound = [&](const Keyframe& key) {
        return isClipTime(key.time) && isModest(key.value) && clampedValue(channel, key.value) == key.value &&
               (!isDiscrete(channel) || key.interpolation == Interpolation::Step) &&
               (!key.slopes || (isModest(key.slopes->in) && isModest(key.slopes->out)));
    };
    return !curve.empty() && std::ranges::all_of(curve, sound) &&
           std::ranges::adjacent_find(curve, areCrowded) == curve.end();
}

Status validateClip(const Clip& clip, const std::map<LayerId, const Layer*>& layers, std::size_t& keys) {
    if (!isClipTime(clip.length) || clip.length < shortestClip || clip.frameRate < 1 ||
        clip.frameRate > highestFrameRate) {
        return fail("clip \"{}\" must last from {} to {} seconds, at 1 to {} frames a second", clip.name,
                    shortestClip, longestClip, highestFrameRate);
    }
    if (!std::ranges::all_of(clip.events, isClipTime, &ClipEvent::time) ||
        !std::ranges::is_sorted(clip.events, {}, &ClipEvent::time)) {
        return fail("clip \"{}\" has an event that is out of range or out of order", clip.name);
    }
    keys += clip.events.size();
    for (const auto& [id, track] : clip.tracks) {
        const auto layer = layers.find(id);
        if (layer == layers.end() || track.curves.empty() || !isModest(track.bend)) {
            return fail("clip \"{}\" has a track that is empty or whose layer is missing", clip.name);
        }
        for (const auto& [channel, curve] : track.curves) {
            keys += curve.size();
            if (!isSoundCurve(channel, curve)) {
                return fail("clip \"{}\" has a {} key of \"{}\" that is out of range or out of order",
                            clip.name, channelNames[static_cast<int>(channel)], layer->second->name);
            }
        }
    }
    return {};
}

} // namespace

Real3 restValueOf(const Layer& layer, Channel channel) {
    switch (channel) {
    case Channel::Position:
    case Channel::Target:
        return layer.pose.position;
    case Channel::Rotation:
        return layer.pose.rotation;
    case Channel::Scale:
        return layer.pose.scale;
    case Channel::Visible:
        return {layer.visible ? 1 : 0, 0, 0};
    case Channel::Frame:
        return {layer.asGroup() ? layer.asGroup()->currentFrame : 0, 0, 0};
    case Channel::Pin:
        break;
    }
    return Real3(0);
}

Real3 clampedValue(Channel channel, Real3 value) {
    if (isScalar(channel)) {
        const double within = std::clamp(value.x, 0.0, channel == Channel::Frame ? 1.0 * mostLayers : 1.0);
        return {isDiscrete(channel) ? std::round(within) : within, 0, 0};
    }
    if (channel == Channel::Scale) {
        return glm::clamp(value, smallestPoseScale, largestPoseScale);
    }
    const double most = channel == Channel::Rotation ? largestPoseAngle : farthestPosePosition;
    return glm::clamp(value, -most, most);
}

void scaleTimes(KeyCurve& curve, double factor) {
    for (Keyframe& key : curve) {
        key.time *= factor;
        if (key.slopes) {
            key.slopes = {key.slopes->in / factor, key.slopes->out / factor};
        }
    }
    curve.erase(std::ranges::unique(curve, areCrowded).begin(), curve.end());
}

std::string firstFreeClipName(const std::string& name, const std::function<bool(const std::string&)>& taken) {
    std::string free = name;
    for (int number = 2; taken(free); ++number) {
        free = fmt::format("{} {}", name, number);
    }
    return free;
}

Status validateClips(const ClipList& clips, const std::map<LayerId, const Layer*>& layers) {
    if (clips.size() > mostClips) {
        return fail("there are more than {} clips", groupDigits(mostClips));
    }
    std::set<std::string_view> names;
    std::size_t keys = 0;
    for (const Shared<Clip>& clip : clips) {
        if (clip->name.empty() || !names.insert(clip->name).second) {
            return fail("each clip needs a name of its own, which \"{}\" is not", clip->name);
        }
        TUFF_CHECK(validateClip(*clip, layers, keys));
    }
    return keys <= mostKeyframes ? Status() : fail("there are more than {} keys", groupDigits(mostKeyframes));
}

} // namespace tuff
