#pragma once

#include "engine/core/length.hpp"
#include "engine/voxelize/triangle_mesh.hpp"
#include "engine/voxelize/voxelize.hpp"

#include <span>

namespace tuff {

inline constexpr int subcellsPerCell = 256;

/// A mesh in a grid of cells. Its vertices are rounded to whole subcells, so that all tests are exact,
/// and a face that was meant to lie between two cells does.
struct SnappedMesh {
    const TriangleMesh& source;
    /// The source's, or some of them.
    std::span<const MeshTriangle> triangles;
    /// The grid's size in cells. Every triangle lies from 0 to this times `subcellsPerCell`.
    Int3 size{0};
    /// The position of each of the source's vertices, in subcells of the whole mesh's grid.
    Shared<std::vector<Int3>> points;
    /// Where this grid starts in that one.
    Int3 firstCell{0};
    Length voxelSize;
    /// The cell of the document at which the whole mesh's grid starts.
    Int3 corner{0};
    /// The palette entry of each of the source's materials.
    std::span<const MaterialId> materialIds;

    std::array<Int3, 3> pointsOf(std::uint32_t triangle) const {
        const auto point = [&](int i) {
            return (*points)[triangles[triangle].corners[i]] - firstCell * subcellsPerCell;
        };
        return {point(0), point(1), point(2)};
    }
    /// Air where the surface is cut out.
    Voxel voxelAt(std::uint32_t triangle, Real3 weights) const {
        const std::optional<Rgb> colour = source.colourAt(triangles[triangle], weights);
        return colour ? Voxel(materialIds[triangles[triangle].material], *colour) : Voxel();
    }
};

/// Twice the area of a triangle as it is seen along an axis. It is positive if the triangle faces that way.
inline std::int64_t areaAlong(int axis, Long3 a, Long3 b, Long3 c) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    return (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
}

/// Leaves `materialIds` empty. Fails if the grid would be over the limits.
Result<SnappedMesh> snapToGrid(const TriangleMesh& mesh, const VoxelizeOptions& options);

} // namespace tuff
