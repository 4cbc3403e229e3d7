#pragma once

#include "engine/core/progress.hpp"
#include "engine/volume/volume.hpp"

#include <bitset>
#include <map>
#include <vector>

namespace tuff {

/// The distinct solid voxels, in rising order of their bits.
std::vector<Voxel> distinctVoxels(const Volume& volume);

/// Adds how many of each solid voxel there are to `counts`, by the voxel's bits.
void countVoxels(const Volume& volume, std::map<std::uint32_t, double>& counts);

std::size_t countColours(const Volume& volume);

/// A hash of the voxels, with material and colour, relative to their bounding box. It depends on
/// nothing else, and stays the same from release to release.
Result<std::uint64_t> contentHash(const Volume& volume, const Progress& progress);

/// The number of chunks that hold a solid cell. A real number, as there may be 2^60.
double countOccupiedChunks(const Volume& volume);

/// Whether some cells hold a voxel whose material is not among the `ignored`.
bool hasVoxelIn(const Volume& volume, const Box& cells, const std::bitset<256>& ignored = {});

} // namespace tuff
