#pragma once

#include "engine/voxelize/colour_averager.hpp"

#include <map>

// Rays run through the cells' centres along all three axes. Each crossing gives a voxel beside it, which
// leaves no gap in the surface (Laine, "A Topological Approach to Voxelization", 2013), and the rays vote on
// what is inside (Nooruddin and Turk, "Simplification and Repair of Polygonal Models", 2003).
namespace tuff {

/// A column of chunks, from the grid's floor to its top. Its steps are called in the order in which they
/// stand.
class VoxelizedTile {
public:
    VoxelizedTile(const SnappedMesh& mesh, Int3 corner);

    void follow(const Rays& rays, int axis);
    void averageColours(const ColourAverager& averager, const Progress& progress);
    /// A cell inside is as the nearest surface above it of the shell that holds it, or else as one below it,
    /// or else as `otherwise`. `upwards` are the rays along y.
    void fillInside(const Rays& upwards, Voxel otherwise);

    /// The tile's chunks, bottom first.
    std::vector<Node> pack() const;
    /// Chunks of a selection, by object and by their number from the bottom.
    using Marks = std::map<std::pair<std::uint32_t, int>, Node>;
    /// Gives each cell to the object of its surface, or else of the nearest surface above it.
    Marks markOwners(bool onlyExposed) const;

private:
    static constexpr std::uint32_t unpainted = UINT32_MAX;

    static std::size_t indexOf(Int3 cell) { return cell.y / chunkEdge * chunkCells + cellIndex(cell); }
    Voxel& at(Int3 cell) { return chunks_[cell.y / chunkEdge][cell]; }
    Voxel at(Int3 cell) const { return chunks_[cell.y / chunkEdge][cell]; }

    void vote(Int3 cell, int axis, int from, int to, Containment containment);
    void paint(Int3 cell, int axis, const Crossing& crossing);

    const SnappedMesh& mesh_;
    Box box_;
    std::vector<Chunk<Voxel>> chunks_;
    /// Each cell's index in `surface_`.
    std::vector<std::uint32_t> painters_;
    std::vector<SurfaceCell> surface_;
    std::vector<std::uint8_t> votes_;
};

} // namespace tuff
