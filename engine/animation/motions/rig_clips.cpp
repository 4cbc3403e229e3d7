#include "engine/animation/motions/rig_clips.hpp"

#include "engine/animation/clips.hpp"
#include "engine/animation/keying.hpp"

#include <algorithm>
#include <utility>

namespace tuff {

bool movesLayersOutside(const Document& document, const Clip& clip, const CharacterRig& rig) {
    return std::ranges::any_of(clip.tracks,
                               [&](const auto& track) { return !document.isWithin(track.first, rig.root); });
}

double storeRigClip(Document& document, const CharacterRig& rig, Clip clip) {
    if (const std::optional<Shared<Clip>> old = findClip(document, clip.name)) {
        Clip kept = **old;
        kept.tracks.erase(rig.root);
        for (const auto& [name, id] : rig.bones) {
            kept.tracks.erase(id);
        }
        if (movesLayersOutside(document, kept, rig)) {
            kept.tracks.merge(stretchedClip(clip, kept.length).tracks);
            clip = std::move(kept);
        } else {
            kept = stretchedClip(std::move(kept), clip.length);
            clip.tracks.merge(kept.tracks);
            std::erase_if(kept.events, [&](const ClipEvent& event) {
                return std::ranges::count(clip.events, event.name, &ClipEvent::name) > 0;
            });
            clip.events.insert(clip.events.end(), kept.events.begin(), kept.events.end());
        }
    }
    const double length = clip.length;
    storeClip(document, std::move(clip));
    return length;
}

} // namespace tuff
