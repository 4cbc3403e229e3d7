#pragma once

#include "engine/volume/volume.hpp"

#include <glm/mat4x4.hpp>

#include <tuple>

namespace tuff {

/// A node of the level-of-detail octree: 4 x 4 x 4 chunks of cells that are 2^level voxels each. It covers
/// eight tiles of the level below.
struct LodTile {
    static constexpr int chunkShift = 2;

    int level = 0;
    Int3 place{0};

    static LodTile holding(ChunkId chunk, int level) { return {level, chunk.coordinates() >> chunkShift}; }

    LodTile parent() const { return {level + 1, place >> 1}; }
    LodTile child(int index) const { return {level - 1, 2 * place + childCorner(index)}; }
    /// The tile's place in the cells of its own level, and its box in voxels.
    NodePlace node() const { return {place * nodeEdge(chunkShift), chunkShift}; }
    Box voxels() const { return NodePlace{place * nodeEdge(chunkShift + level), chunkShift + level}.box(); }

    /// Coarse tiles come first.
    std::strong_ordering operator<=>(const LodTile& other) const {
        return std::tuple(other.level, place.z, place.y, place.x) <=>
               std::tuple(level, other.place.z, other.place.y, other.place.x);
    }
    bool operator==(const LodTile&) const = default;
};

/// A camera as a layer's grid sees it. All lengths are in its voxels, so detail does not change with scale.
struct Viewpoint {
    glm::dmat4 toClip{1};
    Real3 eye{0};
    /// The pixels that a voxel covers at a distance of one, or without perspective at any.
    double pixels = 1;
    bool perspective = true;

    /// A conservative test of a box against the view frustum.
    bool sees(const Box& voxels) const;
    /// The screen-space size of a tile's nearest cell, in pixels. A tile outside the frustum counts for less.
    double cellPixels(const LodTile& tile) const;

    bool operator==(const Viewpoint&) const = default;
};

/// A tile is replaced by its children if its cells cover more pixels than this, unless the quad budget is
/// spent.
inline constexpr double finestCellPixels = 2;

} // namespace tuff
