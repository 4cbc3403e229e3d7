#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/palette.hpp"
#include "engine/trace/sampling.hpp"
#include "engine/volume/volume.hpp"

#include <array>
#include <memory>
#include <unordered_map>

namespace tuff::trace {

/// Where a ray passes from one run of cells into another.
struct CellCrossing {
    float distance = 0;
    /// The cell that it enters, from the tree's corner, and the axis along which it does.
    Int3 cell{0};
    int axis = 0;
    Voxel voxel;
    /// What it leaves.
    Voxel from;
};

/// A volume's octree with every other level left out, so that a node has 64 children and one word says which
/// of them hold anything. Equal nodes are shared, as in the volume.
class VoxelTree {
public:
    struct Cube {
        /// Bit x + 4y + 16z is set if that child holds a solid cell.
        std::uint64_t occupied = 0;
        Node source;
    };
    /// A chunk, whose children are bricks of 4³ cells.
    struct Leaf : Cube {
        std::array<std::uint64_t, 64> bricks{};
    };
    struct Branch : Cube {
        std::array<std::shared_ptr<const Cube>, 64> children;
    };

    /// Finds the cubes of trees that are still alive, so that an edit costs only what it has changed.
    class Cache {
    public:
        std::shared_ptr<const Cube> cubeOf(const Node& node, int level, const Progress& progress);
        void forgetUnused();

    private:
        /// By a node's identity, for each even level.
        std::array<std::unordered_map<std::uint64_t, std::weak_ptr<const Cube>>, Volume::highestLevel / 2>
            known_;
    };

    /// The longest side of a volume that it takes. Rays are of floats.
    static constexpr int longestSide = 1 << 18;

    /// The volume is not empty. After a cancel the tree is incomplete, and the cache must be dropped.
    VoxelTree(const Volume& volume, Cache& cache, const Progress& progress);

    /// The cell of the volume at which the tree's own coordinates start.
    Int3 corner() const { return corner_; }
    /// The solid cells, in its own coordinates.
    const Box& bounds() const { return bounds_; }
    Voxel at(Int3 cell) const;

    /// Finds the end of the run of cells in which a ray starts, up to a distance. A run is air, or opaque
    /// cells, or cells of one `clear` material and nearly one colour. The direction may have any length.
    bool cross(Vector origin, Vector direction, float limit, const MaterialSet& clear,
               CellCrossing& crossing) const;

private:
    class Traversal;

    Branch root_;
    /// The edge of the root's children is 2 to this power.
    int rootShift_ = 4;
    Int3 corner_{0};
    Box bounds_;
};

} // namespace tuff::trace
