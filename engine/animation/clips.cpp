#include "engine/animation/clips.hpp"

#include "engine/core/text.hpp"
#include "engine/document/flipbook.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace tuff {
namespace {

void addFreeFlipbooks(const LayerList& layers, const ClipList& clips, std::vector<const Layer*>& found) {
    for (const Shared<Layer>& layer : layers) {
        const auto keysFrames = [&](const Shared<Clip>& clip) {
            return clip->find(layer->id, Channel::Frame);
        };
        if (layer->isFlipbook() && layer->children().size() > 1 && std::ranges::none_of(clips, keysFrames)) {
            found.push_back(layer.get());
        }
        addFreeFlipbooks(layer->children(), clips, found);
    }
}

/// Whether a layer shows, itself or through a linked copy of it or of a group around it.
bool showsAnywhere(const Document& document, const std::set<LayerId>& linked, LayerId id) {
    std::vector<const Layer*> path = document.pathTo(id);
    std::ranges::reverse(path);
    const auto decides = std::ranges::find_if(
        path, [&](const Layer* layer) { return linked.contains(layer->id) || !layer->visible; });
    return decides == path.end() || linked.contains((*decides)->id);
}

std::optional<Clip> clipOfFlipbooks(const Document& document) {
    // A longer wait for all loops to end together would only bloat exports.
    constexpr std::int64_t longestCommonLoop = 60'000;
    std::vector<const Layer*> flipbooks = freeFlipbooksOf(document);
    std::set<LayerId> linked;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (layer.asLink() && layer.visible) {
            linked.insert(layer.asLink()->source);
        }
    });
    std::erase_if(flipbooks, [&](const Layer* layer) { return !showsAnywhere(document, linked, layer->id); });
    if (flipbooks.empty()) {
        return std::nullopt;
    }
    std::int64_t common = 1;
    std::int64_t longest = 1;
    std::int64_t tick = 0;
    for (const Layer* flipbook : flipbooks) {
        std::int64_t loop = 0;
        for (const Shared<Layer>& frame : flipbook->children()) {
            loop += frame->frameMilliseconds;
            tick = std::gcd(tick, frame->frameMilliseconds);
        }
        longest = std::max(longest, loop);
        common =
            common > longestCommonLoop ? common : std::lcm(common, std::min(loop, longestCommonLoop + 1));
    }
    const bool named = flipbooks.size() == 1 && !flipbooks.front()->name.empty();
    return Clip{
        named ? flipbooks.front()->name : "flipbooks",
        std::min(static_cast<double>(common > longestCommonLoop ? longest : common) / 1000, longestClip),
        static_cast<int>(std::clamp(std::round(1000 / static_cast<double>(tick)), 1.0, 60.0))};
}

} // namespace

std::vector<const Layer*> freeFlipbooksOf(const Document& document) {
    std::vector<const Layer*> found;
    addFreeFlipbooks(document.layers, document.clips, found);
    return found;
}

ClipList clipsOf(const Document& document) {
    const std::optional<Clip> own = document.clips.empty() ? clipOfFlipbooks(document) : std::nullopt;
    return own ? ClipList{Shared(*own)} : document.clips;
}

bool movesOnlyHiddenLayers(const Document& document, const Clip& clip) {
    return !clip.tracks.empty() && std::ranges::all_of(clip.tracks, [&](const auto& track) {
        const Layer& top = *document.pathTo(track.first).front();
        return !top.visible && !clip.find(top.id, Channel::Visible);
    });
}

ClipList visibleClipsOf(Document document) {
    std::erase_if(document.clips,
                  [&](const Shared<Clip>& clip) { return movesOnlyHiddenLayers(document, *clip); });
    return clipsOf(document);
}

std::optional<Shared<Clip>> findClip(const Document& document, std::string_view name) {
    const ClipList clips = clipsOf(document);
    const auto found =
        std::ranges::find_if(clips, [&](const Shared<Clip>& clip) { return clip->name == name; });
    return found == clips.end() ? std::nullopt : std::optional(*found);
}

Result<Shared<Clip>> clipNamed(const Document& document, const std::optional<std::string>& name) {
    const ClipList clips = clipsOf(document);
    if (!name && clips.size() == 1) {
        return clips.front();
    }
    if (const std::optional<Shared<Clip>> found = findClip(document, name.value_or(""))) {
        return *found;
    }
    if (clips.empty()) {
        return fail("there is no clip{}; add one", name ? fmt::format(" \"{}\"", *name) : "");
    }
    std::vector<std::string> names(clips.size());
    std::ranges::transform(clips, names.begin(),
                           [](const Shared<Clip>& clip) { return '"' + clip->name + '"'; });
    if (!name) {
        return failUsage("give <clip>; there is {}", joinText(names, ", "));
    }
    return fail("no clip is named \"{}\"; there is {}", *name, joinText(names, ", "));
}

std::string freeClipName(const Document& document, const std::string& name) {
    return firstFreeClipName(name,
                             [&](const std::string& tried) { return findClip(document, tried).has_value(); });
}

void storeClip(Document& document, Clip clip, std::string_view replaced) {
    for (auto& [id, track] : clip.tracks) {
        std::erase_if(track.curves, [](const auto& entry) { return entry.second.empty(); });
    }
    std::erase_if(clip.tracks, [](const auto& entry) { return entry.second.curves.empty(); });
    std::ranges::stable_sort(clip.events, {}, &ClipEvent::time);
    ClipList clips = clipsOf(document);
    const auto place = std::ranges::find_if(clips, [&](const Shared<Clip>& old) {
        return old->name == (replaced.empty() ? clip.name : replaced);
    });
    if (place == clips.end()) {
        clips.emplace_back(std::move(clip));
    } else {
        *place = Shared(std::move(clip));
    }
    document.clips = std::move(clips);
}

Clip withFlipbookKeys(const Document& document, Clip clip) {
    for (const Layer* flipbook : freeFlipbooksOf(document)) {
        KeyCurve& keys = clip.tracks[flipbook->id].curves[Channel::Frame];
        const LayerList& frames = flipbook->children();
        for (std::int64_t start = 0; static_cast<double>(start) / 1000 < clip.length - timeTolerance &&
                                     keys.size() < mostKeyframes;) {
            const std::size_t frame = keys.size() % frames.size();
            keys.push_back({static_cast<double>(start) / 1000, Real3(frame, 0, 0), Interpolation::Step});
            start += frames[frame]->frameMilliseconds;
        }
    }
    return clip;
}

int frameCountOf(const Clip& clip) {
    return std::max(1, static_cast<int>(std::ceil(clip.length * clip.frameRate - 1e-3)));
}

} // namespace tuff
