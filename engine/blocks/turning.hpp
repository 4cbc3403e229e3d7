#pragma once

#include "engine/blocks/block_state.hpp"
#include "engine/blocks/block_table.hpp"
#include "engine/core/grid_transform.hpp"
#include "engine/core/progress.hpp"
#include "engine/volume/volume.hpp"

// A block's properties name the directions of its layer's grid, so they turn whenever its voxels do.
namespace tuff {

/// A block of any edition after a turn or a flip. One that cannot lie on its side, such as a door, stays as
/// it is under a map that tilts Y.
BlockState turnedState(const BlockState& state, const AxisMap& axes);

/// The other states that turns and flips can make of one. A table holds them all, so that turning never needs
/// a new entry.
std::vector<BlockState> turnsOf(const BlockState& state);

/// A voxel that is no block stays as it is.
Voxel turnedVoxel(Voxel voxel, const AxisMap& axes, const BlockTable& table);

/// Gives each block of a volume its turned state, and leaves it in its cell. Fails only when cancelled.
Result<Volume> withTurnedBlocks(const Volume& volume, const AxisMap& axes, const BlockTable& table,
                                const Progress& progress);

/// Does what `transformed` does, and turns the blocks too.
Result<Volume> transformedWithBlocks(const Volume& volume, const GridTransform& transform,
                                     const BlockTable& table, const Progress& progress);

} // namespace tuff
