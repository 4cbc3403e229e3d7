#pragma once

#include "engine/core/progress.hpp"
#include "engine/volume/volume.hpp"

#include <map>
#include <vector>

namespace tuff {

/// A drawing of a picture as it was, or as it is.
struct MatchedDrawing {
    int key = 0;
    /// 0 if it is not known.
    std::uint64_t identity = 0;
    /// Its voxels, if they are at hand.
    Volume shape;
};

/// Gives the new key of each old drawing that is still there. One that is unchanged is known wherever it has
/// gone. A changed one is known by its neighbours and its likeness if `sameCells` says that both lists are of
/// the same part of the picture, and otherwise only at its old place. Both lists are in the order of their
/// keys.
std::map<int, int> matchDrawings(const std::vector<MatchedDrawing>& old,
                                 const std::vector<MatchedDrawing>& next, bool sameCells,
                                 const Progress& progress);

} // namespace tuff
