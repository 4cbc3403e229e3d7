#pragma once

#include "engine/sprite/drawings.hpp"
#include "engine/sprite/frame_record.hpp"

namespace tuff {

/// A picture as it is cut up, with all guesses made, before any voxel is.
struct SpritePlan {
    /// Empty ones too.
    std::vector<Drawing> drawings;
    bool flipbook = false;
    /// One for each drawing, or for a character each pose, in the order of their keys.
    std::vector<FrameRecord> frames;
    /// Their numbers are places in `frames`.
    std::vector<FrameTag> clips;
    /// For each frame of a character, its drawing for each SheetView, or -1. One that is left out has only
    /// -1.
    std::vector<std::array<int, 4>> poses;
    /// For parts, the depth of each drawing.
    std::vector<int> partDepths;
    /// What was guessed, as the values of options. A link stores them, so that its layer stays as it is.
    Values guessed;
    Warnings warnings;
    std::vector<std::string> notes;
};

/// For a sprite, a character or tiles. Errors do not name the main picture.
Result<SpritePlan> planSprite(const SpriteSources& sources, const SpriteOptions& options, MaterialId material,
                              const Progress& progress);

} // namespace tuff
