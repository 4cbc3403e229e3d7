#pragma once

#include "engine/document/palette.hpp"
#include "engine/volume/selection.hpp"

// Sets of cells that follow from the voxels around a chosen one.
namespace tuff {

/// The voxels whose colour is within `tolerance` of `colour`. At 1, every colour is.
Result<Selection> cellsOfColour(const Volume& volume, Rgb colour, double tolerance, const Progress& progress);

/// The voxels of `candidates` that are joined to `cell` in its plane, and have air towards `normal`.
Result<Selection> connectedFace(const Volume& volume, const Selection& candidates, Int3 cell, Int3 normal,
                                Progress& progress);

/// The voxels, and their copies at each of the next `length - 1` steps.
Result<Volume> extruded(Volume voxels, Int3 step, int length, const Progress& progress);

/// The air that water would fill from `cell` up to its level. Fails if it would run out.
Result<Selection> basinAt(const Volume& volume, Int3 cell, Progress& progress);

/// The voxels that hide what is behind them.
Result<Volume> opaquePart(const Volume& volume, const MaterialSet& transparent, const Progress& progress);

/// The air that cannot be reached from outside.
Result<Selection> cavitiesOf(const Volume& volume, Progress& progress);

} // namespace tuff
