#include "engine/formats/magica/clip_choice.hpp"

#include "engine/animation/clip_baking.hpp"
#include "engine/animation/clips.hpp"
#include "engine/core/text.hpp"
#include "engine/document/export_tree.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/formats/magica/timeline.hpp"
#include "engine/formats/magica/track_writer.hpp"

#include <algorithm>
#include <set>

namespace tuff::magica {
namespace {

/// A flipbook that only other clips have keys for stands still in this one, and must go on doing so.
Document withOnly(Document document, Clip clip) {
    const std::map<LayerId, const Layer*> index = document.index();
    for (const Shared<Clip>& other : document.clips) {
        for (const auto& [id, track] : other->tracks) {
            if (track.find(Channel::Frame) && !clip.find(id, Channel::Frame)) {
                clip.tracks[id].curves[Channel::Frame] = {
                    {0, restValueOf(*index.at(id), Channel::Frame), Interpolation::Step}};
            }
        }
    }
    document.clips = {Shared(std::move(clip))};
    return document;
}

bool keysCanHold(const Document& document) {
    const Document grouped = withKeysOnGroups(document);
    return !mixesVoxelSizes(grouped) &&
           TrackWriter(grouped).holdsClip(finestVoxelSize(placeVisibleLayers(grouped)));
}

void warnOfClips(std::span<const Shared<Clip>> clips, std::string_view reason, Warnings& warnings) {
    std::vector<std::string> names(clips.size());
    std::ranges::transform(clips, names.begin(),
                           [](const Shared<Clip>& clip) { return '"' + clip->name + '"'; });
    if (!names.empty()) {
        warnings.push_back(fmt::format("left out the clip{} {} ({})", names.size() == 1 ? "" : "s",
                                       joinText(names, ", "), reason));
    }
}

void warnOfUnusedFrames(const Document& document, const Clip& clip, Warnings& warnings) {
    std::size_t unused = 0;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (const KeyCurve* curve = clip.find(layer.id, Channel::Frame)) {
            std::set<double> used;
            std::ranges::transform(*curve, std::inserter(used, used.end()),
                                   [](const Keyframe& key) { return key.value.x; });
            unused += layer.children().size() - std::min(used.size(), layer.children().size());
        }
    });
    if (unused > 0) {
        warnings.push_back(
            fmt::format("left out {} that \"{}\" does not show", countOf(unused, "frame"), clip.name));
    }
}

Result<Document> asFlipbook(Document document, const Clip& clip, const WriteContext& context) {
    const ClipSampling sampling{framesPerSecond, framesPerSecond, millisecondsPerFrame, millisecondsPerFrame};
    TUFF_TRY(flipbook, bakeToFlipbook(document, clip, sampling, context.progress));
    context.warnings.push_back(fmt::format("baked \"{}\" into {}, in place of the layers", clip.name,
                                           countOf(flipbook.children().size(), "frame")));
    // The timeline is to be as long as the frames are, and to repeat them only if the clip does.
    Clip frames{clip.name, 0, framesPerSecond, clip.looping == Looping::Once ? Looping::Once : Looping::Loop};
    for (const Shared<Layer>& frame : flipbook.children()) {
        if (clip.looping == Looping::Once) {
            KeyCurve& keys = frames.tracks[flipbook.id].curves[Channel::Frame];
            keys.push_back({frames.length, Real3(keys.size(), 0, 0), Interpolation::Step});
        }
        frames.length += frame->frameMilliseconds / 1000.0;
    }
    document.layers = {Shared(std::move(flipbook))};
    document.clips = {Shared(std::move(frames))};
    return document;
}

} // namespace

bool mixesVoxelSizes(const Document& document) {
    const Length finest = finestVoxelSize(placeVisibleLayers(document));
    bool mixed = false;
    forEachLayer(document.layers, [&](const Layer& layer) {
        const bool matters = layer.transform.offset != Int3(0) || !layer.pose.atRest() ||
                             (layer.asVolume() && !layer.asVolume()->volume.empty());
        mixed = mixed || (matters && layer.voxelSize != finest);
    });
    return mixed;
}

Document withKeysOnGroups(const Document& document) {
    Document grouped = withChildrenInGroups(document);
    for (Shared<Clip>& shared : grouped.clips) {
        Clip clip = *shared;
        for (const auto& [id, track] : shared->tracks) {
            if (const Layer& layer = *document.find(id); !layer.attached.empty()) {
                const LayerId group = parentOf(grouped, id)->id;
                grouped.changeLayer(group, [&](Layer& made) { made.pivot = layer.pivot; });
                clip.tracks.erase(id);
                clip.tracks[group] = track;
            }
        }
        shared = Shared(std::move(clip));
    }
    return grouped;
}

Result<Document> withOneClip(const WriteContext& context, const std::optional<std::string>& name,
                             bool merge) {
    const Document& document = context.document;
    if (!name && document.clips.empty()) {
        return document;
    }
    TUFF_TRY(clip, name ? clipNamed(document, name) : document.clips.front());
    if (document.clips.empty() && !merge) {
        return document;
    }
    Document alone = withOnly(document, *clip);
    const bool asKeys = !merge && keysCanHold(alone);
    if (!asKeys && !name) {
        warnOfClips(document.clips,
                    "the first is more than keys can hold; choose one as the clip to bake it into frames",
                    context.warnings);
        alone.clips.clear();
        return alone;
    }
    if (!clip->events.empty()) {
        context.warnings.push_back(fmt::format("left out {}", countOf(clip->events.size(), "event")));
    }
    if (!asKeys) {
        return asFlipbook(document, *clip, context);
    }
    if (!name) {
        warnOfClips(std::span(document.clips).subspan(1), "the file holds only one", context.warnings);
    }
    warnOfUnusedFrames(alone, *alone.clips.front(), context.warnings);
    return alone;
}

} // namespace tuff::magica
