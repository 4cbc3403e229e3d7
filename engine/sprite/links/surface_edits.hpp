#pragma once

#include "engine/volume/rebase.hpp"

namespace tuff {

/// A sprite's shape before and after a change of thickness. Each line of cells along `axis` holds at most one
/// run of either shape.
struct ThicknessChange {
    Volume from;
    Volume to;
    int axis = 2;
};

/// Moves edits with the surfaces that they lie on, and returns them for `rebased`. What was painted or erased
/// at an end of a run goes to that end of the new run, and what lies between is stretched. A part that was
/// added on one side moves as a whole. Edits on a line that misses either shape stay where they are.
Result<EditedVolume> followingSurfaces(const EditedVolume& edits, const ThicknessChange& reshaping,
                                       Progress& progress);

} // namespace tuff
