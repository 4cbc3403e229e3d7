#pragma once

#include "engine/core/affine_map.hpp"
#include "engine/core/progress.hpp"
#include "engine/volume/volume.hpp"

#include <bitset>
#include <functional>

// These run on all cores, and fail if there is too much to visit.
namespace tuff {

/// Makes a volume within `cells`. `originsOf` gives the cells of the source that a box depends on. Where
/// those are not all alike, `fill` makes that part of a chunk.
Result<Volume> sampleWhereMixed(const Volume& source, const Box& cells,
                                const std::function<Box(const Box&)>& originsOf,
                                const std::function<void(const Box&, Chunk<Voxel>&)>& fill,
                                Progress& progress);

/// Fails within a moment if `sampleWhereMixed` would plainly have too much to visit.
Status checkSamplingWork(const Volume& source, const Box& cells,
                         const std::function<Box(const Box&)>& originsOf);

/// Gives each cell of `cells` the voxel that `toSource` takes its centre into. The map must not shrink the
/// source by much, and the cells must lie around where it puts the source.
Result<Volume> resampled(const Volume& source, const Box& cells, const AffineMap& toSource,
                         Progress& progress);

/// Shrinks a volume: the point p of `cells` stands for p * step + offset of the source, and no step is
/// below 1. A cell is solid if it holds the centre of any voxel, so thin walls stay. It takes the value that
/// most of those voxels' open faces have, so the surface keeps its colours. So does a surface that shows
/// through one of the `transparent` materials.
Result<Volume> reduced(const Volume& source, const Box& cells, Real3 step, Real3 offset, Progress& progress,
                       const std::bitset<256>& transparent = {});

} // namespace tuff
