#pragma once

#include "engine/mesh/quad.hpp"
#include "engine/volume/chunk_mask.hpp"

#include <vector>

namespace tuff {

/// The masks of one surface in a chunk and its neighbours, at index (x + 1) + 3 (y + 1) + 9 (z + 1).
using MaskNeighbourhood = std::array<const ChunkMask*, 27>;
inline constexpr int centreOfNeighbourhood = 13;
constexpr Int3 neighbourOffset(int index) {
    return {index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1};
}

/// A mask for each axis of the cells that equal the cell before them on that axis.
using EqualityMasks = std::array<ChunkMask, 3>;

/// The part of greedy meshing that needs only bits. It works on rows of sixteen cells at once.
class FaceMerger {
public:
    FaceMerger()
        : shapes_(std::size_t{faceCount} * chunkCells / 2 + std::size_t{faceCount} * chunkEdge * chunkEdge) {}

    /// Finds the centre chunk's faces. Returns whether there are any.
    bool findFaces(const MaskNeighbourhood& masks);
    /// The cells that have a face.
    const ChunkMask& exposed() const { return exposed_; }

    /// Merges those faces into rectangles, which are valid until the next call.
    /// `equality` need be right only where both cells are exposed.
    std::span<const QuadShape> merge(const EqualityMasks& equality, bool occlusion);

private:
    /// Rows along x, by z and then y.
    using PaddedRows = std::array<std::array<std::uint16_t, chunkEdge + 2>, chunkEdge + 2>;

    /// The sixteen rows at z, moved so that each cell's bit tells of the cell at `offset` from it.
    const std::uint16_t* neighbours(Int3 offset, int z) const {
        return &cells_[offset.x + 1][z + offset.z + 1][offset.y + 1];
    }

    template <Face face>
    void keepEvenShading(ChunkMask& joinU, ChunkMask& joinV) const;
    template <Face face>
    FaceOcclusion occlusionOf(int cell) const;
    template <Face face>
    void mergeFace(const EqualityMasks& equality, bool occlusion);

    /// The surface's cells, once for each step in x of -1, 0 and +1.
    std::array<PaddedRows, 3> cells_{};
    std::array<ChunkMask, faceCount> faces_;
    ChunkMask exposed_;
    std::vector<QuadShape> shapes_;
    std::size_t shapeCount_ = 0;
};

} // namespace tuff
