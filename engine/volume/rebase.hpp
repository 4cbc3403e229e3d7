#pragma once

#include "engine/volume/selection.hpp"

// These fail only when cancelled.
namespace tuff {

Result<Selection> differingCells(const Volume& a, const Volume& b, const Progress& progress);

/// `chosen` in some cells, and `rest` elsewhere.
Result<Volume> patched(const Volume& rest, const Volume& chosen, const Selection& cells,
                       const Progress& progress);

/// A layer's voxels, whose differences from its base are the user's edits.
struct Edited {
    Volume base;
    Volume voxels;
};

/// The same edits on another base.
Result<Edited> rebased(const Edited& old, const Volume& next, const Progress& progress);

} // namespace tuff
