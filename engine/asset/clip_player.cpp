#include "engine/asset/clip_player.hpp"

#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"
#include "engine/animation/inverse_kinematics.hpp"
#include "engine/asset/curve_fitting.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <utility>

namespace tuff {
namespace {

LayerId frameShownBy(const Layer& flipbook, double value) {
    const LayerList& frames = flipbook.children();
    return frames[std::min(static_cast<std::size_t>(value), frames.size() - 1)]->id;
}

double framesPerSecondOf(const Layer& flipbook) {
    double milliseconds = 0;
    for (const Shared<Layer>& frame : flipbook.children()) {
        milliseconds += frame->frameMilliseconds;
    }
    return 1000 * static_cast<double>(flipbook.children().size()) / milliseconds;
}

} // namespace

Failure tooManyExportedKeys() {
    return fail("the clips would need more than {} keys; shorten them, or turn <animation> off",
                groupDigits(mostExportedKeys));
}

Result<std::vector<ClipPlayer>> ClipPlayer::allOf(const Document& document) {
    const ClipList clips = visibleClipsOf(document);
    double frameKeys = 0;
    for (const Layer* flipbook : freeFlipbooksOf(document)) {
        const double rate = framesPerSecondOf(*flipbook);
        for (const Shared<Clip>& clip : clips) {
            frameKeys += rate * clip->length;
        }
    }
    // Each change of frame hides one node and shows another.
    if (2 * frameKeys > mostExportedKeys) {
        return tooManyExportedKeys();
    }
    std::vector<ClipPlayer> players;
    for (const Shared<Clip>& clip : clips) {
        players.push_back(ClipPlayer(document, withFlipbookKeys(document, *clip)));
    }
    return players;
}

ClipPlayer::ClipPlayer(const Document& document, Clip clip) : document_(&document), clip_(std::move(clip)) {
    for (const auto& [id, track] : clip_.tracks) {
        if (const KeyCurve* frames = track.find(Channel::Frame)) {
            noteFrameChanges(*document.find(id), *frames);
        }
        const std::optional<Limb> limb = track.find(Channel::Pin) ? limbEndingIn(document, id) : std::nullopt;
        if (!limb) {
            continue;
        }
        for (const Layer* above : document.pathTo(id)) {
            for (const LayerId turned : {limb->upper, limb->lower, limb->end}) {
                solved_[turned].insert(above->id);
            }
        }
    }
}

void ClipPlayer::noteFrameChanges(const Layer& flipbook, const KeyCurve& keys) {
    for (std::size_t i = 1; i < keys.size() && !flipbook.children().empty(); ++i) {
        for (const Keyframe& key : {keys[i - 1], keys[i]}) {
            frameChanges_[frameShownBy(flipbook, key.value.x)].push_back(keys[i].time);
        }
    }
}

void ClipPlayer::addJumpsAndKeys(LayerId layer, Channel channel, std::vector<double>& times) const {
    const KeyCurve* keys = clip_.find(layer, channel);
    for (std::size_t i = 0; keys && i < keys->size(); ++i) {
        const double time = (*keys)[i].time;
        times.push_back(time);
        if (i > 0 && (*keys)[i - 1].interpolation == Interpolation::Step) {
            times.push_back(time - jumpSeconds);
        }
    }
}

Result<std::vector<double>> ClipPlayer::breaksOf(const PartMotion& motion) const {
    std::vector<double> times{0};
    std::set<LayerId> drivers{motion.source->id};
    if (const auto solved = solved_.find(motion.source->id); solved != solved_.end()) {
        const int frames = frameCountOf(clip_);
        if (std::cmp_greater(frames, mostExportedKeys)) {
            return tooManyExportedKeys();
        }
        for (int frame = 1; frame < frames; ++frame) {
            times.push_back(1.0 * frame / clip_.frameRate);
        }
        drivers = solved->second;
    }
    for (const LayerId driver : drivers) {
        using enum Channel;
        for (const Channel channel : {Position, Rotation, Scale, Pin, Target}) {
            addJumpsAndKeys(driver, channel, times);
        }
    }
    addJumpsAndKeys(motion.source->id, Channel::Visible, times);
    if (const auto changes = frameChanges_.find(motion.source->id); changes != frameChanges_.end()) {
        for (const double time : changes->second) {
            times.insert(times.end(), {time - jumpSeconds, time});
        }
    }
    constexpr double sameTime = timeTolerance / 1000;
    std::erase_if(times, [&](double time) { return time < 0 || time > clip_.length - sameTime; });
    std::ranges::sort(times);
    const auto repeats = std::ranges::unique(times, [](double a, double b) { return b - a < sameTime; });
    times.erase(repeats.begin(), repeats.end());
    times.push_back(clip_.length);
    return times;
}

Pose ClipPlayer::poseAt(const Layer& layer, double time) {
    if (!solved_.contains(layer.id)) {
        const auto value = [&](Channel channel) { return keyedValue(clip_, layer, channel, time); };
        return {value(Channel::Position), value(Channel::Rotation), value(Channel::Scale)};
    }
    constexpr std::size_t mostPosesKept = 1 << 14;
    if (solutions_.size() * solved_.size() > mostPosesKept) {
        solutions_.clear();
    }
    const auto [solution, isNew] = solutions_.try_emplace(time);
    if (isNew) {
        forEachLayer(documentAt(*document_, clip_, time).layers,
                     [&, &poses = solution->second](const Layer& posed) {
                         if (solved_.contains(posed.id)) {
                             poses[posed.id] = posed.pose;
                         }
                     });
    }
    return solution->second.at(layer.id);
}

bool ClipPlayer::showsAt(const PartMotion& motion, double time) const {
    const Layer& layer = *motion.source;
    return keyedValue(clip_, layer, Channel::Visible, time).x > 0 &&
           (!motion.flipbook ||
            frameShownBy(*motion.flipbook, keyedValue(clip_, *motion.flipbook, Channel::Frame, time).x) ==
                layer.id);
}

} // namespace tuff
