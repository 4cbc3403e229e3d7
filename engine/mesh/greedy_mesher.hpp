#pragma once

#include "engine/mesh/face_merger.hpp"
#include "engine/mesh/mesher.hpp"

namespace tuff {

/// Merges coplanar faces that look the same into rectangles. It covers exactly the cubic mesher's faces.
/// An object holds its working memory, so keep one for each thread.
template <MeshableVoxel V>
class GreedyMesher {
public:
    explicit GreedyMesher(const MeshOptions& options = {}) : options_(options) {}

    const MeshOptions& options() const { return options_; }

    MeshBuffer mesh(const PaddedChunk<V>& chunk, Lod lod = {}) { return toMeshBuffer(quads(chunk), lod); }

    std::vector<Quad<V>> quads(const PaddedChunk<V>& chunk) {
        MaterialSet surfaces;
        for (const V& voxel : chunk.values) {
            surfaces.set(options_.surfaceOf(voxel));
        }
        std::vector<Quad<V>> result;
        for (std::size_t surface = 0; surface < surfaces.size(); ++surface) {
            if (surfaces[surface]) {
                addPaddedSurface(chunk, static_cast<SurfaceId>(surface), result);
            }
        }
        return result;
    }

    /// Appends the quads of one surface. `fetch(exposed, values)` must write the voxels of the exposed
    /// cells into the chunk `values`; no other voxel is ever read.
    template <class Fetch>
    void addSurface(const MaskNeighbourhood& masks, Fetch fetch, std::vector<Quad<V>>& out) {
        if (merger_.findFaces(masks)) {
            fetch(merger_.exposed(), values_);
            append(merger_.merge(compareExposed(), options_.occlusion), out,
                   [&](int cell) { return values_[cell]; });
        }
    }

    /// Appends the quads of one surface, for a centre chunk whose solid cells all hold `voxel`.
    void addPlainSurface(const MaskNeighbourhood& masks, const V& voxel, std::vector<Quad<V>>& out) {
        static constexpr EqualityMasks allAlike{ChunkMask::full(), ChunkMask::full(), ChunkMask::full()};
        if (merger_.findFaces(masks)) {
            append(merger_.merge(allAlike, options_.occlusion), out, [&](int) { return voxel; });
        }
    }

private:
    void addPaddedSurface(const PaddedChunk<V>& chunk, SurfaceId surface, std::vector<Quad<V>>& out) {
        std::array<ChunkMask, 27> masks;
        forEachCell(Box{Int3(-1), Int3(chunkEdge + 1)}, [&](Int3 cell) {
            if (const Int3 step = chunkOf(cell) + 1; options_.inSurface(chunk[cell], surface)) {
                masks[step.x + 3 * step.y + 9 * step.z].set(cellIndex(cell));
            }
        });
        MaskNeighbourhood pointers{};
        std::ranges::transform(masks, pointers.begin(), [](const ChunkMask& mask) { return &mask; });
        const auto fetch = [&](const ChunkMask& exposed, Chunk<V>& values) {
            exposed.forEach([&](int index) { values[index] = chunk[cellOfIndex(index)]; });
        };
        addSurface(pointers, fetch, out);
    }

    EqualityMasks compareExposed() const {
        EqualityMasks equality;
        for (int word = 0; word < ChunkMask::wordCount; ++word) {
            std::array<std::uint64_t, 3> alike{};
            for (std::uint64_t bits = merger_.exposed().words[word]; bits != 0; bits &= bits - 1) {
                const int bit = std::countr_zero(bits);
                const int cell = word * 64 + bit;
                for (int axis = 0; axis < 3; ++axis) {
                    const int before = (cell - (1 << 4 * axis)) & (chunkCells - 1);
                    alike[axis] |= static_cast<std::uint64_t>(values_[cell] == values_[before]) << bit;
                }
            }
            for (int axis = 0; axis < 3; ++axis) {
                equality[axis].words[word] = alike[axis];
            }
        }
        return equality;
    }

    template <class VoxelAt>
    static void append(std::span<const QuadShape> shapes, std::vector<Quad<V>>& out, VoxelAt voxelAt) {
        out.resize(out.size() + shapes.size());
        std::ranges::transform(shapes, out.end() - std::ssize(shapes),
                               [&](QuadShape shape) { return Quad<V>{shape, voxelAt(shape.cell())}; });
    }

    MeshOptions options_;
    FaceMerger merger_;
    Chunk<V> values_;
};

} // namespace tuff
