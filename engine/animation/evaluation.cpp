#include "engine/animation/evaluation.hpp"

#include "engine/animation/clips.hpp"
#include "engine/animation/inverse_kinematics.hpp"
#include "engine/animation/key_curve.hpp"
#include "engine/document/flipbook.hpp"

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

struct ClipEvaluator {
    const Clip& clip;
    double time;
    std::vector<const Layer*> freeFlipbooks;
    /// Parents come first, so a limb is solved after whatever carries it.
    std::vector<LayerId> pinned;

    void setChannels(Layer& layer) {
        const auto value = [&](Channel channel) { return keyedValue(clip, layer, channel, time); };
        layer.pose = {value(Channel::Position), value(Channel::Rotation), value(Channel::Scale)};
        layer.visible = value(Channel::Visible).x > 0;
        if (auto* group = std::get_if<GroupContent>(&layer.content)) {
            group->currentFrame = static_cast<int>(value(Channel::Frame).x);
            keepFrameInRange(*group);
        }
        if (value(Channel::Pin).x > 0) {
            pinned.push_back(layer.id);
        }
    }

    void evaluate(LayerList& layers) {
        for (Shared<Layer>& layer : layers) {
            const bool keyed = clip.tracks.contains(layer->id);
            if (!keyed && layer->children().empty()) {
                continue;
            }
            Layer copy = *layer;
            if (keyed) {
                setChannels(copy);
            }
            if (copy.isFlipbook() && std::ranges::count(freeFlipbooks, layer.get()) > 0) {
                // At the very end the last frame still shows, as it would with keys.
                const double now = std::min(time + timeTolerance, clip.length - timeTolerance);
                std::get<GroupContent>(copy.content).currentFrame =
                    frameAt(*layer->asGroup(), static_cast<std::int64_t>(now * 1000)).frame;
            }
            evaluate(copy.children());
            layer = Shared(std::move(copy));
        }
    }
};

} // namespace

double timeInClip(const Clip& clip, double seconds) {
    if (seconds <= clip.length + timeTolerance || clip.looping == Looping::Once) {
        return std::clamp(seconds, 0.0, clip.length);
    }
    return clip.looping == Looping::Loop ? std::fmod(seconds, clip.length)
                                         : std::abs(std::remainder(seconds, 2 * clip.length));
}

Real3 keyedValue(const Clip& clip, const Layer& layer, Channel channel, double time) {
    const KeyCurve* curve = clip.find(layer.id, channel);
    return curve ? clampedValue(channel, valueAt(*curve, time)) : restValueOf(layer, channel);
}

Document documentAt(const Document& document, const Clip& clip, double seconds) {
    ClipEvaluator evaluator{clip, timeInClip(clip, seconds), freeFlipbooksOf(document)};
    Document posed = document;
    evaluator.evaluate(posed.layers);
    for (const LayerId end : evaluator.pinned) {
        const Layer& layer = *document.find(end);
        solveLimb(posed, document,
                  {end, keyedValue(clip, layer, Channel::Target, evaluator.time), clip.tracks.at(end).bend,
                   keyedValue(clip, layer, Channel::Pin, evaluator.time).x});
    }
    return posed;
}

Document documentAt(const Document& document, const std::optional<ClipTime>& moment) {
    const std::optional<Shared<Clip>> clip = moment ? findClip(document, moment->clip) : std::nullopt;
    return clip && moment ? documentAt(document, **clip, moment->time) : document;
}

} // namespace tuff
