#include "engine/formats/magica/track_writer.hpp"

#include "engine/animation/evaluation.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/formats/magica/timeline.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <set>

namespace tuff::magica {
namespace {

constexpr int latestKey = 1'000'000'000;

bool liesOnFrame(double seconds) {
    return std::abs(seconds - secondsAt(frameNear(seconds))) < timeTolerance &&
           frameNear(seconds) < latestClipFrame;
}

/// Whether a map of voxels takes cells to cells.
bool keepsGrid(const AffineMap& map) {
    return exactAxesOf(map.matrix) && glm::distance(map.offset, glm::round(map.offset)) < 1e-6 &&
           glm::length(map.offset) < coordinateLimit;
}

AffineMap inOwnVoxels(const Layer& layer) {
    const AffineMap map = layerToParent(layer);
    return {map.matrix, map.offset / layer.voxelSize.metres()};
}

bool isPlayable(const Layer& layer, Channel channel, const KeyCurve& curve) {
    if (channel != Channel::Position && channel != Channel::Rotation && channel != Channel::Frame) {
        return channel == Channel::Target ||
               std::ranges::count(curve, restValueOf(layer, channel), &Keyframe::value) == std::ssize(curve);
    }
    const auto curves = [&](const Keyframe& from, const Keyframe& to) {
        const bool holds = from.value == to.value && !from.slopes && !to.slopes;
        const bool glides = channel == Channel::Position && from.interpolation == Interpolation::Linear;
        return !holds && !glides && from.interpolation != Interpolation::Step;
    };
    return std::ranges::all_of(curve, liesOnFrame, &Keyframe::time) &&
           std::ranges::adjacent_find(curve, curves) == curve.end();
}

std::set<int> poseKeyFramesOf(const Clip* clip, const Layer& layer) {
    std::set<int> frames;
    for (const Channel channel : {Channel::Position, Channel::Rotation}) {
        if (const KeyCurve* curve = clip ? clip->find(layer.id, channel) : nullptr) {
            std::ranges::transform(*curve, std::inserter(frames, frames.end()), frameNear, &Keyframe::time);
        }
    }
    return frames;
}

} // namespace

bool ShownKeys::haveOneOwner() const {
    return std::ranges::all_of(
        keys, [&](const auto& key) { return key.second.owner == keys.begin()->second.owner; });
}

bool ShownKeys::haveOneTransform() const {
    return std::ranges::all_of(
        keys, [&](const auto& key) { return key.second.transform == keys.begin()->second.transform; });
}

TrackWriter::TrackWriter(const Document& document)
    : document_(document), clip_(document.clips.empty() ? nullptr : document.clips.front().get()),
      index_(document.index()) {}

bool TrackWriter::holdsClip(Length voxelSize) const {
    return clip_->looping != Looping::PingPong && liesOnFrame(clip_->length) &&
           frameNear(clip_->length) > 1 && std::ranges::all_of(clip_->tracks, [&](const auto& entry) {
               const Layer& layer = *index_.at(entry.first);
               return layer.voxelSize == voxelSize && isReachedByKeys(layer) &&
                      holdsTrack(layer, entry.second);
           });
}

/// The layer and its ancestors must lie on the grid, and not within frames that are merged.
bool TrackWriter::isReachedByKeys(const Layer& layer) const {
    return std::ranges::all_of(document_.pathTo(layer.id), [&](const Layer* around) {
        const bool isFrame = std::ranges::count(around->children(), &layer, &Shared<Layer>::get) > 0;
        const bool merges = around != &layer && around->isFlipbook() &&
                            (!shownIn(*around).haveOneOwner() || (isFrame && moves(layer)));
        return !merges && keepsGrid(inOwnVoxels(*around));
    });
}

bool TrackWriter::holdsTrack(const Layer& layer, const Track& track) const {
    const ShownKeys shown = shownIn(*ownerOf(index_, layer));
    // Frames that only move one model would need the transform's keys for a loop of their own.
    const bool needsOwnLoop = shown.cycles && shown.haveOneOwner() && !shown.haveOneTransform();
    return !(needsOwnLoop && moves(layer)) && std::ranges::all_of(track.curves, [&](const auto& curve) {
        return isPlayable(layer, curve.first, curve.second);
    }) && std::ranges::all_of(poseKeyFramesOf(clip_, layer), [&](int frame) {
        return keepsGrid(poseAt(layer, frame));
    });
}

Shown TrackWriter::shownAs(const Layer& frame) const {
    return {frame.visible ? ownerOf(index_, frame) : nullptr, frame.transform};
}

ShownKeys TrackWriter::shownIn(const Layer& owner) const {
    const LayerList& frames = owner.children();
    if (!owner.isFlipbook() || frames.empty()) {
        return {{{0, {&owner}}}};
    }
    const KeyCurve* curve = clip_ ? clip_->find(owner.id, Channel::Frame) : nullptr;
    if (!curve) {
        return cycleOf(*owner.asGroup());
    }
    ShownKeys shown;
    for (const Keyframe& key : *curve) {
        shown.keys[frameNear(key.time)] =
            shownAs(*frames[std::min(static_cast<std::size_t>(key.value.x), frames.size() - 1)]);
    }
    return shown;
}

ShownKeys TrackWriter::cycleOf(const GroupContent& flipbook) const {
    const auto duration = [](const Shared<Layer>& frame) { return frame->frameMilliseconds; };
    const bool fits = std::ranges::all_of(
        flipbook.children, [](int time) { return time % millisecondsPerFrame == 0; }, duration);
    const std::int64_t unit =
        fits ? millisecondsPerFrame : duration(std::ranges::min(flipbook.children, {}, duration));
    const auto longest = static_cast<std::int64_t>(latestKey / flipbook.children.size());

    ShownKeys shown{.cycles = true, .lostSpeed = !fits};
    int next = 0;
    for (const Shared<Layer>& frame : flipbook.children) {
        shown.keys[next] = shownAs(*frame);
        next += static_cast<int>(std::min((duration(frame) + unit / 2) / unit, longest));
    }
    // A closing key says how long the loop is.
    shown.keys.emplace(next - 1, shown.keys.rbegin()->second);
    return shown;
}

bool TrackWriter::moves(const Layer& layer) const {
    return clip_ && (clip_->find(layer.id, Channel::Position) || clip_->find(layer.id, Channel::Rotation));
}

AffineMap TrackWriter::poseAt(Layer layer, int frame) const {
    if (clip_) {
        layer.pose.position = keyedValue(*clip_, layer, Channel::Position, secondsAt(frame));
        layer.pose.rotation = keyedValue(*clip_, layer, Channel::Rotation, secondsAt(frame));
    }
    return inOwnVoxels(layer);
}

std::map<int, GridTransform>
TrackWriter::placesOf(const Layer& layer, const std::map<int, GridTransform>& inner, Int3 origin) const {
    std::set<int> frames = poseKeyFramesOf(clip_, layer);
    if (frames.empty() || inner.size() > 1) {
        std::ranges::transform(inner, std::inserter(frames, frames.end()),
                               [](const auto& key) { return key.first; });
    }
    const auto mapAt = [&](int frame) {
        const GridTransform within = heldAt(inner, frame).after({.offset = origin});
        return poseAt(layer, frame).after({asAffine(within.axes).matrix, Real3(within.offset)});
    };
    std::map<int, GridTransform> places;
    const auto addKey = [&](int frame) {
        const AffineMap map = mapAt(frame);
        places[frame] = {nearestAxisMap(map.matrix), Int3(glm::round(map.offset))};
    };
    for (const int frame : frames) {
        // MagicaVoxel glides between keys, so a jump needs a further key just before it.
        if (const int earlier = places.empty() ? frame : places.rbegin()->first; frame - earlier > 1) {
            const Real3 start = mapAt(earlier).offset;
            const Real3 speed = (mapAt(frame - 1).offset - start) / (frame - 1.0 - earlier);
            if (glm::distance(start + speed * (1.0 * frame - earlier), mapAt(frame).offset) > 1e-4) {
                addKey(frame - 1);
            }
        }
        addKey(frame);
    }
    return places;
}

} // namespace tuff::magica
