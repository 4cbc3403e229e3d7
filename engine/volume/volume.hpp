#pragma once

#include "engine/volume/node.hpp"

namespace tuff {

/// Where a node lies. Below the root, `origin` is a multiple of the node's edge.
struct NodePlace {
    Int3 origin{0};
    int level = 0;

    static NodePlace ofChunk(Int3 chunk) { return {chunk * chunkEdge, 0}; }
    /// The root is centred on the origin, so that negative coordinates cost no depth.
    static NodePlace ofRoot(int level) { return {Int3(-nodeEdge(level - 1)), level}; }

    Box box() const { return {origin, origin + nodeEdge(level)}; }
    NodePlace child(int index) const {
        return {origin + childCorner(index) * nodeEdge(level - 1), level - 1};
    }
    int childHolding(Int3 cell) const { return childAtCorner((cell - origin) >> (level + 3)); }
    ChunkId lowestChunk() const { return ChunkId(chunkOf(origin)); }
};

/// An immutable grid of voxels over Box::everything(), as a persistent octree.
///
/// A copy is a pointer copy, and any thread may read one. Equal content compares equal in constant time.
class Volume {
public:
    static constexpr int highestLevel = 20;

    Volume() = default;
    /// `root` lies at NodePlace::ofRoot(level). It is cut down to the lowest level that holds its content.
    Volume(Node root, int level);

    /// The lowest root level that holds the part of `box` that is within the coordinate limit.
    static int levelHolding(const Box& box);

    int level() const { return level_; }
    const Node& root() const { return root_; }
    /// The same content under a root at `level`, which is at least level().
    Node rootAt(int level) const;

    Voxel at(Int3 cell) const { return nodeAt({cell, 0}).at(cellIndex(cell)); }
    /// The node at a place whose level is below level(). The reference lives as long as the volume.
    const Node& nodeAt(NodePlace place) const;
    /// The node at a place of any level below highestLevel.
    Node subtreeAt(NodePlace place) const;

    bool empty() const { return root_.isAir(); }
    /// Saturates at 2^64 - 1.
    std::uint64_t solidCount() const { return root_.solidCount(level_); }
    /// The tight box around the solid cells.
    Box bounds() const {
        return empty() ? Box() : root_.bounds(level_).moved(NodePlace::ofRoot(level_).origin);
    }

    /// Copies the cells of `box` into `out`, x fastest, then y.
    void read(const Box& box, std::span<Voxel> out) const;

    bool operator==(const Volume&) const = default;

private:
    Node root_;
    int level_ = 1;
};

/// Walks down from a node. Where `visit(node, place)` returns true above level 0, the walk enters the
/// node's children, even those of a uniform node.
template <class Visit>
void walk(const Node& node, NodePlace place, Visit&& visit) {
    if (visit(node, place) && place.level > 0) {
        for (int i = 0; i < 8; ++i) {
            walk(node.child(i), place.child(i), visit);
        }
    }
}

/// Walks down from the root's children, so that every place is aligned.
template <class Visit>
void walk(const Volume& volume, Visit&& visit) {
    for (int i = 0; i < 8; ++i) {
        walk(volume.root().child(i), NodePlace::ofRoot(volume.level()).child(i), visit);
    }
}

/// Makes a branch from `makeChild(index)`.
template <class MakeChild>
Node buildBranch(int level, MakeChild makeChild) {
    Node::Children children;
    for (int i = 0; i < 8; ++i) {
        children[i] = makeChild(i);
    }
    return Node::branch(level, std::move(children));
}

} // namespace tuff
