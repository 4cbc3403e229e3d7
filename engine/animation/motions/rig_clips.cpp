#include "engine/animation/motions/rig_clips.hpp"

#include "engine/animation/clips.hpp"
#include "engine/animation/keying.hpp"

#include <algorithm>
#include <utility>

namespace tuff {

double storeRigClip(Document& document, const CharacterRig& rig, Clip clip) {
    if (const std::optional<Shared<Clip>> old = findClip(document, clip.name)) {
        Clip others = **old;
        others.tracks.erase(rig.root);
        for (const auto& [name, id] : rig.bones) {
            others.tracks.erase(id);
        }
        if (!others.tracks.empty()) {
            others.tracks.merge(stretchedClip(clip, others.length).tracks);
            clip = std::move(others);
        }
    }
    const double length = clip.length;
    storeClip(document, std::move(clip));
    return length;
}

} // namespace tuff
