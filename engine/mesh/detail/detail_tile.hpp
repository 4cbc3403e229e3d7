#pragma once

#include "engine/volume/volume.hpp"

#include <glm/mat4x4.hpp>

#include <tuple>

namespace tuff {

/// 4 x 4 x 4 chunks of cells that are 2^level voxels each. It has the place of eight tiles of the level
/// below.
struct DetailTile {
    static constexpr int chunkShift = 2;

    int level = 0;
    Int3 place{0};

    static DetailTile holding(ChunkId chunk, int level) { return {level, chunk.coordinates() >> chunkShift}; }

    DetailTile parent() const { return {level + 1, place >> 1}; }
    DetailTile child(int index) const { return {level - 1, 2 * place + childCorner(index)}; }
    /// In cells of its level, and in voxels.
    NodePlace node() const { return {place * nodeEdge(chunkShift), chunkShift}; }
    Box voxels() const { return NodePlace{place * nodeEdge(chunkShift + level), chunkShift + level}.box(); }

    /// Coarse tiles come first.
    std::strong_ordering operator<=>(const DetailTile& other) const {
        return std::tuple(other.level, place.z, place.y, place.x) <=>
               std::tuple(level, other.place.z, other.place.y, other.place.x);
    }
    bool operator==(const DetailTile&) const = default;
};

/// A camera as a layer's grid sees it. All lengths are in its voxels, so detail does not change with scale.
struct Viewpoint {
    glm::dmat4 toClip{1};
    Real3 eye{0};
    /// The pixels that a voxel covers at a distance of one, or without perspective at any.
    double pixels = 1;
    bool perspective = true;

    /// Whether any of a box may be in the picture.
    bool sees(const Box& voxels) const;
    /// The most pixels that a cell of a tile covers. It counts for less out of the picture.
    double cellPixels(const DetailTile& tile) const;

    bool operator==(const Viewpoint&) const = default;
};

/// At rest, a tile gives way to its children if its cells cover more pixels than this.
inline constexpr double finestCellPixels = 2;

} // namespace tuff
