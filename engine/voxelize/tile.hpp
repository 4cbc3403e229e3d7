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
    /// A cell inside is as the nearest surface above it, or else below it, or else as `otherwise`.
    void fillInside(Voxel otherwise);

    /// Bottom first.
    std::vector<Node> pack() const;
    /// The same cells by object and by the number of their chunk. Where objects overlap, each is whole if
    /// `upwards`, the rays along y, is given.
    std::map<std::pair<std::uint32_t, int>, Node> packObjects(const Rays* upwards) const;

private:
    using ObjectChunks = std::map<std::pair<std::uint32_t, int>, Chunk<Voxel>>;
    static constexpr std::uint32_t unpainted = UINT32_MAX;

    static std::size_t indexOf(Int3 cell) { return cell.y / chunkEdge * chunkCells + cellIndex(cell); }
    Voxel& at(Int3 cell) { return chunks_[cell.y / chunkEdge][cell]; }
    Voxel at(Int3 cell) const { return chunks_[cell.y / chunkEdge][cell]; }

    void vote(Int3 cell, int axis, int from, int to, Stretch stretch);
    void paint(Int3 cell, int axis, const Crossing& crossing);
    std::vector<bool> shareInside(Int3 foot, std::span<const Crossing> ray, ObjectChunks& objects) const;

    const SnappedMesh& mesh_;
    Box box_;
    std::vector<Chunk<Voxel>> chunks_;
    /// For each cell, its place in `surface_`.
    std::vector<std::uint32_t> painters_;
    std::vector<SurfaceCell> surface_;
    std::vector<std::uint8_t> votes_;
};

} // namespace tuff
