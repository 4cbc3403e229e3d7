#pragma once

#include "engine/document/document.hpp"

#include <vector>

namespace tuff {

/// The layer on the other side of the same character or top-level layer. It is found by its bone, by a name
/// such as "arm L" or "LeftHand", or else by its place. A layer in the middle is its own.
LayerId mirrorPartnerOf(const Document& document, LayerId layer);

struct PoseSource {
    const Clip& clip;
    double time = 0;
    /// With none, the whole pose is taken.
    std::vector<LayerId> layers;
    /// Each layer's pose goes to its partner, mirrored across the character's middle.
    bool mirrored = false;
};

/// Keys what some layers have at a time of one clip, at a time of another or the same. A channel that has
/// keys in neither gets none.
void pastePose(const Document& document, const PoseSource& source, Clip& clip, double time);

} // namespace tuff
