#pragma once

#include "engine/volume/selection.hpp"

// These fail only when cancelled.
namespace tuff {

Result<Selection> differingCells(const Volume& a, const Volume& b, const Progress& progress);

/// A volume that is `chosen` in the given cells, and `rest` elsewhere.
Result<Volume> patched(const Volume& rest, const Volume& chosen, const Selection& cells,
                       const Progress& progress);

/// A layer's voxels, whose differences from its base are the user's edits.
struct EditedVolume {
    Volume base;
    Volume voxels;
};

/// Carries the user's edits over to another base.
Result<EditedVolume> rebased(const EditedVolume& old, const Volume& next, const Progress& progress);

} // namespace tuff
