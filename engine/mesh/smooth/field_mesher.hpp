#pragma once

#include "engine/mesh/smooth/field_tiles.hpp"
#include "engine/mesh/smooth/smooth_mesher.hpp"

namespace tuff {

/// Marching cubes straight from a field, in the plan's cells. A cube beside finer ones has their corners on
/// its sides, so both draw the same lines there: nothing is stitched, and a vertex that two tiles share is
/// the same in both, bit for bit. All tiles together are closed.
SmoothPiece meshTile(const Field& field, const FieldMeshPlan& plan, const FieldTile& tile);

/// The tiles that are not empty, on all cores.
Result<std::vector<SmoothPiece>> meshField(const Field& field, const FieldMeshPlan& plan,
                                           std::uint64_t mostVertices, Progress& progress);

} // namespace tuff
