#include "engine/document/track_carrying.hpp"

#include "engine/document/linked_copies.hpp"
#include "engine/document/posing.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace tuff {
namespace {

using LayerIndex = std::map<LayerId, const Layer*>;

/// Takes the values to `to + linear * (value - from)`.
void mapCurve(KeyCurve& curve, const glm::dmat3& linear, Real3 from, Real3 to) {
    for (Keyframe& key : curve) {
        key.value = to + linear * (key.value - from);
        if (key.slopes) {
            key.slopes = {linear * key.slopes->in, linear * key.slopes->out};
        }
    }
}

void carryRotations(KeyCurve& curve, const TrackChange& change) {
    const KeyCurve old = curve;
    // Angles map as a vector only while they are about one axis, but that keeps whole turns.
    mapCurve(curve, change.turn * glm::determinant(change.turn), change.from.rotation, change.to.rotation);
    const glm::dmat3 rest = glm::transpose(rotationOf(change.from.rotation)) * glm::transpose(change.turn) *
                            rotationOf(change.to.rotation);
    Real3 error(0);
    for (std::size_t i = 0; i < curve.size(); ++i) {
        const Real3 guess = curve[i].value;
        curve[i].value = anglesNear(change.turn * rotationOf(old[i].value) * rest, guess + error);
        error = curve[i].value - guess;
    }
}

/// The keys of a frame that is gone show the frame that took its place.
void followFrames(KeyCurve& curve, const LayerList& before, const LayerList& after) {
    for (Keyframe& key : curve) {
        const auto old = static_cast<std::size_t>(key.value.x);
        const auto found = std::ranges::find_if(after, [&](const Shared<Layer>& frame) {
            return old < before.size() && frame->id == before[old]->id;
        });
        key.value.x = static_cast<double>(found == after.end() ? std::min(old, after.size() - 1)
                                                               : found - after.begin());
    }
}

Track carried(Track track, const Layer& before, const Layer& after) {
    if (before.pose != after.pose || before.transform.axes != after.transform.axes ||
        before.voxelSize != after.voxelSize) {
        return TrackChange::between(before, after)(std::move(track));
    }
    return track;
}

struct CopiedLayer {
    const Layer* original;
    /// The layer whose content the original showed, if the copy has that as its own.
    const Layer* owner;
    const Layer* copy;
};

void pairUp(const LayerIndex& originals, const Layer& original, const Layer& copy,
            std::vector<CopiedLayer>& pairs) {
    const Layer* owner = copy.asGroup() ? ownerOf(originals, original) : &original;
    pairs.push_back({&original, owner, &copy});
    if (owner->children().size() == copy.children().size()) {
        for (std::size_t i = 0; i < copy.children().size(); ++i) {
            pairUp(originals, *owner->children()[i], *copy.children()[i], pairs);
        }
    }
}

std::map<LayerId, Track> tracksOfCopies(const Clip& source, const std::vector<CopiedLayer>& pairs) {
    std::map<LayerId, Track> tracks;
    for (const auto& [original, owner, copy] : pairs) {
        if (const auto track = source.tracks.find(original->id); track != source.tracks.end()) {
            tracks.emplace(copy->id, carried(track->second, *original, *copy));
        }
        if (const KeyCurve* frames = source.find(owner->id, Channel::Frame)) {
            tracks[copy->id].curves[Channel::Frame] = *frames;
        }
    }
    return tracks;
}

/// `old` is the clip before the operation, and may be null.
Clip settledClip(const Clip& clip, const Clip* old, const LayerIndex& before, const LayerIndex& after) {
    Clip settled = clip;
    std::erase_if(settled.tracks, [&](const auto& entry) { return !after.contains(entry.first); });
    for (auto& [id, track] : settled.tracks) {
        const Layer& layer = *after.at(id);
        const bool untouched = old && old->tracks.contains(id) && old->tracks.at(id) == track;
        if (!layer.asGroup() || layer.children().empty()) {
            track.curves.erase(Channel::Frame);
        } else if (untouched && track.find(Channel::Frame)) {
            followFrames(track.curves[Channel::Frame], before.at(id)->children(), layer.children());
        }
        if (untouched && before.at(id)->content == layer.content) {
            track = carried(std::move(track), *before.at(id), layer);
        }
    }
    std::erase_if(settled.tracks, [](const auto& entry) { return entry.second.curves.empty(); });
    return settled;
}

ClipList::const_iterator placeOfClip(const ClipList& clips, const std::string& name) {
    return std::ranges::find_if(clips, [&](const Shared<Clip>& clip) { return clip->name == name; });
}

/// Two characters' walks become one clip only if they take as long. Otherwise the second is "walk 2".
std::string clipNameToJoin(const ClipList& clips, const Clip& clip) {
    return firstFreeClipName(clip.name, [&](const std::string& name) {
        const auto place = placeOfClip(clips, name);
        return place != clips.end() && std::abs((*place)->length - clip.length) > timeTolerance;
    });
}

} // namespace

bool hasKeys(const ClipList& clips, LayerId layer) {
    return std::ranges::any_of(clips, [&](const Shared<Clip>& clip) { return clip->tracks.contains(layer); });
}

glm::dmat3 withoutScale(const glm::dmat3& linear) {
    const Real3 up = glm::normalize(linear[1]);
    const Real3 front = glm::normalize(glm::cross(linear[0], up));
    return {glm::cross(up, front), up, front * glm::sign(glm::determinant(linear))};
}

TrackChange TrackChange::between(const Layer& before, const Layer& after) {
    const glm::dmat3 turn = rotationOf(after.pose.rotation) *
                            asAffine(after.transform.axes.after(before.transform.axes.inverse())).matrix *
                            glm::transpose(rotationOf(before.pose.rotation));
    return {before.pose, after.pose, turn,
            layerToParent(after).matrix * glm::inverse(layerToParent(before).matrix)};
}

Track TrackChange::operator()(Track track) const {
    const glm::dmat3 ownAxes = glm::transpose(rotationOf(to.rotation)) * turn * rotationOf(from.rotation);
    const glm::dmat3 swapped = asAffine({nearestAxisMap(ownAxes).source}).matrix;
    const bool turned =
        from.rotation != to.rotation || glm::distance(turn * Real3(1, 2, 3), Real3(1, 2, 3)) > 1e-9;
    for (auto& [channel, curve] : track.curves) {
        if (channel == Channel::Position || channel == Channel::Target) {
            mapCurve(curve, stretch, from.position, to.position);
        } else if (channel == Channel::Scale) {
            mapCurve(curve, scaleMatrix(to.scale) * swapped * scaleMatrix(1.0 / from.scale), from.scale,
                     to.scale);
        } else if (channel == Channel::Rotation && turned) {
            carryRotations(curve, *this);
        }
        for (Keyframe& key : curve) {
            key.value = clampedValue(channel, tidied(key.value));
        }
    }
    return track;
}

void copyTracks(Document& to, const Document& from, const std::vector<LayerCopy>& copies) {
    if (from.clips.empty() || copies.empty()) {
        return;
    }
    const LayerIndex originals = from.index();
    const LayerIndex made = to.index();
    std::vector<CopiedLayer> pairs;
    for (const auto& [original, copy] : copies) {
        if (originals.contains(original) && made.contains(copy)) {
            pairUp(originals, *originals.at(original), *made.at(copy), pairs);
        }
    }
    for (const Shared<Clip>& source : ClipList(from.clips)) {
        std::map<LayerId, Track> tracks = tracksOfCopies(*source, pairs);
        if (tracks.empty()) {
            continue;
        }
        const std::string name = clipNameToJoin(to.clips, *source);
        const auto place = placeOfClip(to.clips, name) - to.clips.cbegin();
        if (place == std::ssize(to.clips)) {
            to.clips.emplace_back(
                Clip{name, source->length, source->frameRate, source->looping, {}, source->events});
        }
        Clip clip = *to.clips[place];
        for (auto& [id, track] : tracks) {
            clip.tracks.try_emplace(id, Track{.bend = track.bend}).first->second.curves.merge(track.curves);
        }
        to.clips[place] = Shared(std::move(clip));
    }
}

void resampleTracks(const Document& before, Document& after, LayerId layer, const glm::dmat3& linear) {
    for (Shared<Clip>& shared : after.clips) {
        Clip clip = *shared;
        for (auto& [id, track] : clip.tracks) {
            const Layer* old = before.find(id);
            const Layer* now = after.find(id);
            const bool within = after.isWithin(id, layer);
            // Outside a group, children keep their voxels and follow by their poses.
            if (old && now && (id == layer || (within && after.find(layer)->asGroup()))) {
                const glm::dmat3 stretch =
                    glm::inverse(parentToWorld(after, id).matrix) * linear * parentToWorld(before, id).matrix;
                track = TrackChange{old->pose, now->pose, withoutScale(stretch), stretch}(std::move(track));
            }
        }
        shared = Shared(std::move(clip));
    }
}

void settleClips(const Document& before, Document& after) {
    if (after.clips.empty() || after.layers == before.layers) {
        return;
    }
    const LayerIndex oldLayers = before.index();
    const LayerIndex newLayers = after.index();
    std::vector<LayerCopy> unlinked;
    for (const auto& [id, old] : oldLayers) {
        if (old->asLink() && newLayers.contains(id) && newLayers.at(id)->asGroup()) {
            unlinked.push_back({id, id});
        }
    }
    copyTracks(after, before, unlinked);
    for (Shared<Clip>& clip : after.clips) {
        const auto old = placeOfClip(before.clips, clip->name);
        Clip settled =
            settledClip(*clip, old == before.clips.end() ? nullptr : old->get(), oldLayers, newLayers);
        if (settled != *clip) {
            clip = Shared(std::move(settled));
        }
    }
}

} // namespace tuff
