#pragma once

#include "engine/core/progress.hpp"
#include "engine/volume/volume.hpp"

#include <functional>

// Work whose result depends on where a cell lies, so that equal nodes cannot share it. It runs on all cores.
namespace tuff {

/// The most chunks that such work may visit: 2^32 cells.
inline constexpr std::size_t mostChunksOfWork = std::size_t{1} << 20;

/// Fails if so many chunks are too many.
Status checkChunksOfWork(double chunks);

/// The chunks that hold a solid cell, in the order of their ids. Fails if there are too many.
Result<std::vector<ChunkId>> listChunks(const Volume& volume);

/// Replaces chunks of `base` by what `make` gives for each.
Result<Volume> rebuildChunks(const Volume& base, std::span<const ChunkId> chunks,
                             const std::function<Node(ChunkId)>& make, Progress& progress);

/// Passes every solid voxel, with its cell, through `function`.
Result<Volume> mapCells(const Volume& volume, const std::function<Voxel(Int3, Voxel)>& function,
                        Progress& progress);

/// The value of all cells of a box, if they lie in uniform nodes of one value.
std::optional<Voxel> uniformOver(const Volume& volume, const Box& box);

} // namespace tuff
