#pragma once

#include "engine/core/length.hpp"
#include "engine/voxelize/triangle_mesh.hpp"
#include "engine/voxelize/voxelize.hpp"

namespace tuff {

inline constexpr int subcellsPerCell = 256;

/// A mesh in a grid of cells. Its vertices are rounded to whole subcells, so that all tests are exact,
/// and a face that was meant to lie between two cells does.
struct SnappedMesh {
    const TriangleMesh& source;
    /// In cells. Every point lies from 0 to this times `subcellsPerCell`.
    Int3 size{0};
    std::vector<Int3> points;
    Length voxelSize;
    /// The cell of the document at which the grid starts.
    Int3 corner{0};
    /// For each of the source's materials.
    std::vector<MaterialId> materialIds;

    std::array<Int3, 3> pointsOf(std::uint32_t triangle) const {
        const auto [a, b, c] = source.triangles[triangle].corners;
        return {points[a], points[b], points[c]};
    }
    /// Air where the surface is cut out.
    Voxel voxelAt(std::uint32_t triangle, Real3 weights) const {
        const std::optional<Rgb> colour = source.colourAt(source.triangles[triangle], weights);
        return colour ? Voxel(materialIds[source.triangles[triangle].material], *colour) : Voxel();
    }
};

/// Leaves `materialIds` empty. Fails if the grid would be over the limits.
Result<SnappedMesh> snapToGrid(const TriangleMesh& mesh, const VoxelizeOptions& options);

} // namespace tuff
