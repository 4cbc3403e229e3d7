#include "engine/animation/keying.hpp"

#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"
#include "engine/animation/inverse_kinematics.hpp"
#include "engine/animation/key_curve.hpp"

#include <algorithm>

namespace tuff {
namespace {

const Keyframe* findKey(const Clip& clip, const KeyId& id) {
    const KeyCurve* curve = clip.find(id.layer, id.channel);
    return curve ? keyAt(*curve, id.time) : nullptr;
}

template <class Change>
void changeCurves(Clip& clip, Change change) {
    for (auto& [id, track] : clip.tracks) {
        for (auto& [channel, curve] : track.curves) {
            change(curve);
        }
    }
}

} // namespace

void setKey(Clip& clip, LayerId layer, Channel channel, double time, Real3 value,
            std::optional<Interpolation> interpolation, Interpolation first) {
    KeyCurve& curve = clip.tracks[layer].curves[channel];
    Keyframe key{.time = time, .interpolation = channel == Channel::Pin ? Interpolation::Step : first};
    if (const Keyframe* old = keyAt(curve, time)) {
        key = *old;
    } else if (!curve.empty()) {
        const auto next = std::ranges::upper_bound(curve, time, {}, &Keyframe::time);
        key.interpolation = (next == curve.begin() ? next : next - 1)->interpolation;
    }
    key.value = clampedValue(channel, value);
    key.interpolation = isDiscrete(channel) ? Interpolation::Step : interpolation.value_or(key.interpolation);
    insertKey(curve, key);
}

void keyAsItIs(Clip& clip, const Layer& layer, Channel channel, double time) {
    setKey(clip, layer.id, channel, time, keyedValue(clip, layer, channel, time), {}, Interpolation::Bezier);
}

void setAutomaticKey(Clip& clip, const Layer& layer, Channel channel, double time, Real3 value) {
    if (!clip.find(layer.id, channel)) {
        keyAsItIs(clip, layer, channel, 0);
    }
    setKey(clip, layer.id, channel, time, value);
}

KeySet allKeysOf(const Clip& clip) {
    KeySet keys;
    for (const auto& [id, track] : clip.tracks) {
        for (const auto& [channel, curve] : track.curves) {
            for (const Keyframe& key : curve) {
                keys.insert(keys.end(), {id, channel, key.time});
            }
        }
    }
    return keys;
}

void removeKeys(Clip& clip, const KeySet& keys) {
    for (const KeyId& id : keys) {
        if (const Keyframe* key = findKey(clip, id)) {
            KeyCurve& curve = clip.tracks[id.layer].curves[id.channel];
            curve.erase(curve.begin() + (key - curve.data()));
        }
    }
}

void setInterpolation(Clip& clip, const KeySet& keys, Interpolation interpolation) {
    for (const KeyId& id : keys) {
        if (const Keyframe* key = findKey(clip, id); key && !isDiscrete(id.channel)) {
            insertKey(clip.tracks[id.layer].curves[id.channel], {key->time, key->value, interpolation});
        }
    }
}

void pasteKeys(Clip& clip, const Clip& source, const KeySet& keys, const Retiming& retiming) {
    for (const KeyId& id : keys) {
        if (const Keyframe* found = findKey(source, id)) {
            KeyCurve one{*found};
            scaleTimes(one, retiming.scale);
            one.front().time = std::max(retiming(found->time), 0.0);
            Track& track = clip.tracks[id.layer];
            track.bend = id.channel == Channel::Pin ? source.tracks.at(id.layer).bend : track.bend;
            insertKey(track.curves[id.channel], one.front());
        }
    }
}

Clip reversedClip(Clip clip) {
    changeCurves(clip, [&](KeyCurve& curve) { curve = reversedCurve(curve, clip.length); });
    for (ClipEvent& event : clip.events) {
        event.time = event.time > clip.length ? event.time : clip.length - event.time;
    }
    return clip;
}

Clip stretchedClip(Clip clip, double length) {
    const double factor = length / clip.length;
    changeCurves(clip, [&](KeyCurve& curve) { scaleTimes(curve, factor); });
    for (ClipEvent& event : clip.events) {
        event.time *= factor;
    }
    clip.length = length;
    return clip;
}

Clip withPinsBaked(const Document& document, const Clip& clip, const std::set<LayerId>& ends) {
    Clip baked = clip;
    std::map<LayerId, KeyCurve> rotations;
    for (const LayerId end : ends) {
        if (const std::optional<Limb> limb = limbEndingIn(document, end);
            limb && clip.find(end, Channel::Pin)) {
            rotations.insert({{limb->upper, {}}, {limb->lower, {}}, {end, {}}});
            baked.tracks[end].curves.erase(Channel::Pin);
            baked.tracks[end].curves.erase(Channel::Target);
        }
    }
    for (int frame = 0, count = frameCountOf(clip); frame <= count && !rotations.empty(); ++frame) {
        const double time = frame == count ? clip.length : 1.0 * frame / clip.frameRate;
        const Document posed = documentAt(document, clip, time);
        for (auto& [id, curve] : rotations) {
            const Real3 angles = posed.find(id)->pose.rotation;
            curve.push_back(
                {time, curve.empty() ? angles : anglesNear(rotationOf(angles), curve.back().value)});
        }
    }
    for (const auto& [id, curve] : rotations) {
        baked.tracks[id].curves[Channel::Rotation] = simplifiedCurve(curve, 0.01);
    }
    return baked;
}

} // namespace tuff
