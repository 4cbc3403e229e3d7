#pragma once

#include "engine/sprite/drawings.hpp"

namespace tuff {

/// A picture as it is cut up, with all guesses made, before any voxel is.
struct SpritePlan {
    /// Empty ones too.
    std::vector<Drawing> drawings;
    bool flipbook = false;
    /// Their numbers are those of `drawings`, or of `poses` for a character.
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

/// The inverse of how `part_depths` is read.
std::string formatPartDepths(const std::map<std::string, int>& depths);
/// Reads "Head=8, Cape=2". The names are as `partKeyOf` gives them.
Result<std::map<std::string, int>> parsePartDepths(std::string_view text);
/// A layer's name in lower case, without the marks that separate the list's entries.
std::string partKeyOf(std::string_view name);

} // namespace tuff
