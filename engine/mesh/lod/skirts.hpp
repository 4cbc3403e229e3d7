#pragma once

#include "engine/mesh/lod/lod_tile.hpp"
#include "engine/mesh/volume_mesher.hpp"

namespace tuff {

/// A coarse cell is larger than what it stands for, so the tile next door may be drawn with less in it than
/// the coarse cells say. This adds the faces of a chunk, on the sides of its tile, that only such cells would
/// hide. Then no hole opens between any two levels. `coarse` is `voxels` at that level.
void addSkirts(const Volume& voxels, const Volume& coarse, int level, const MeshOptions& options,
               ChunkMesh& mesh);

} // namespace tuff
