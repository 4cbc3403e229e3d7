#pragma once

#include "engine/generate/play/player.hpp"

namespace tuff {

/// The parts of `solid` with fewer cells than `size`, apart from the largest.
Result<Selection> specksIn(const Selection& solid, int size, Progress& progress);

struct PlayRules {
    /// The player stays inside it, and nothing outside it changes.
    Box within;
    Int3 playerSize{1};
    /// A sealed space with fewer cells is filled.
    double smallestRoom = 0;
    MaterialSet liquids;
    /// Loose parts smaller than this are erased as they arise, unless they are `spared`.
    int speckSize = 0;
    Selection spared;
};

Result<Volume> withoutSpecks(const Volume& volume, const PlayRules& rules, Progress& progress);

/// Fills the sealed spaces that are too small, for the rules or for the player. Then carves the shortest
/// straight passages that let the player move, a voxel at a time, between any two places where it fits.
/// Fails if it fits nowhere.
Result<Volume> madePlayable(Volume volume, const PlayRules& rules, Progress& progress);

} // namespace tuff
