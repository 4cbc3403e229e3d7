#pragma once

#include "engine/core/progress.hpp"
#include "engine/mesh/mesher.hpp"
#include "engine/volume/volume.hpp"

namespace tuff {

/// Lies on the line from the centre of a solid cell through one of its open faces.
struct SmoothVertex {
    Int3 cell{0};
    /// The position, relative to the cell's lowest corner.
    glm::vec3 offset{0};
    glm::vec3 normal{0};
    Voxel voxel;
    /// The ambient occlusion, from 0 (dark) to 1 (open).
    float openness = 1;
};

struct SmoothPiece {
    std::vector<SmoothVertex> vertices;
    std::vector<std::uint32_t> indices;
    /// Each triangle's provoking vertex, which gives its material. A cube's triangles agree, which keeps the
    /// borders between materials straight.
    std::vector<std::uint32_t> leaders;
};

/// Marching cubes over the centres of a volume's cells, on all cores. Every cell's centre stays on its own
/// side, so thin parts survive, and flat sides stay where they are. Together the pieces are closed surfaces,
/// as in MeshOptions. A vertex that two pieces share is the same in both, bit for bit.
Result<std::vector<SmoothPiece>> meshSmooth(const Volume& volume, const MeshOptions& options,
                                            std::uint64_t mostVertices, Progress& progress);

} // namespace tuff
