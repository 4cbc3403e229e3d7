#pragma once

#include "engine/volume/chunk_mask.hpp"
#include "engine/volume/voxel.hpp"

#include <atomic>
#include <utility>

namespace tuff {

/// A node at level n is a cube of 16 * 2^n cells; chunks are at level 0.
constexpr int nodeEdge(int level) {
    return chunkEdge << level;
}
/// Child i of a branch lies at this corner: bit 0 is x, bit 1 is y, bit 2 is z.
constexpr Int3 childCorner(int child) {
    return {child & 1, child >> 1 & 1, child >> 2};
}
constexpr int childAtCorner(Int3 corner) {
    return (corner.x & 1) | (corner.y & 1) << 1 | (corner.z & 1) << 2;
}

namespace detail {

/// What branches and packed chunks have in common.
struct SharedNode {
    std::atomic<std::uint32_t> references = 1;
    int level = 0;
    std::uint64_t hash = 0;
    SharedNode* nextInBucket = nullptr;
    std::uint64_t solidCount = 0;
    Box bounds;
};

} // namespace detail

/// A handle to an immutable octree node: uniform, a chunk, or a branch of eight.
///
/// Nodes are compact and interned, so two handles at one level are equal exactly when their content is.
/// Any thread may copy, read and drop them. The default is air.
class Node {
public:
    using Children = std::array<Node, 8>;

    constexpr Node() = default;
    explicit constexpr Node(Voxel value) : bits_(std::uint64_t{value.bits()} << 32) {}
    /// These make interned nodes, and give a uniform node where the content allows.
    static Node chunk(const Chunk<Voxel>& voxels);
    static Node chunk(const ChunkMask& cells, Voxel value);
    /// `indices` has one index into `values` for each of the cells, in rising order of cell. The values are
    /// distinct and solid, and at most 4,096.
    static Node chunk(const ChunkMask& cells, std::span<const Voxel> values,
                      std::span<const std::uint16_t> indices);
    static Node branch(int level, Children children);

    Node(const Node& other) : bits_(other.bits_) {
        if (!isUniform()) {
            shared()->references.fetch_add(1, std::memory_order_relaxed);
        }
    }
    Node(Node&& other) noexcept : bits_(std::exchange(other.bits_, 0)) {}
    Node& operator=(Node other) noexcept {
        std::swap(bits_, other.bits_);
        return *this;
    }
    ~Node() {
        if (!isUniform()) {
            release();
        }
    }

    bool isAir() const { return bits_ == 0; }
    bool isUniform() const { return (bits_ & tagMask) == 0; }
    bool isChunk() const { return (bits_ & tagMask) == chunkTag; }
    bool isBranch() const { return (bits_ & tagMask) == branchTag; }
    /// A memo key, valid while the node lives. It differs from run to run: keep it out of any output.
    std::uint64_t identity() const { return bits_; }
    bool operator==(const Node&) const = default;

    /// The value of a uniform node.
    Voxel value() const { return Voxel::fromBits(static_cast<std::uint32_t>(bits_ >> 32)); }
    /// A child of a branch. The children of a uniform node are the node itself.
    const Node& child(int index) const;

    /// Saturates at 2^64 - 1.
    std::uint64_t solidCount(int level) const;
    /// The tight box around the solid cells, from the node's lowest corner.
    Box bounds(int level) const;

    // The rest treat the node as a chunk. It must not be a branch.

    Voxel at(int index) const;
    const ChunkMask& occupancy() const;
    /// The distinct solid values of a node that is not uniform, in order of first appearance.
    std::span<const Voxel> values() const;
    /// Writes each solid cell's index into values(), in rising order of cell. The node must not be uniform.
    void unpackIndices(std::span<std::uint16_t> out) const;
    void unpack(Chunk<Voxel>& out) const;
    /// Writes the cells of `part` from `out` onwards, with x at stride 1.
    void unpack(const Box& part, Voxel* out, std::ptrdiff_t strideY, std::ptrdiff_t strideZ) const;
    /// Writes only the `wanted` cells, which must all be solid.
    void unpack(const ChunkMask& wanted, Chunk<Voxel>& out) const;

private:
    static constexpr std::uint64_t chunkTag = 1;
    static constexpr std::uint64_t branchTag = 2;
    static constexpr std::uint64_t tagMask = 3;

    /// Takes over one reference.
    explicit Node(detail::SharedNode* adopted)
        : bits_(reinterpret_cast<std::uintptr_t>(adopted) | (adopted->level == 0 ? chunkTag : branchTag)) {}
    detail::SharedNode* shared() const {
        // The tag saves a pointer chase at every step down the tree.
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        return reinterpret_cast<detail::SharedNode*>(bits_ & ~tagMask);
    }
    void release();

    std::uint64_t bits_ = 0;
};

namespace detail {

struct Branch : SharedNode {
    Node::Children children;
};

} // namespace detail

inline const Node& Node::child(int index) const {
    return isUniform() ? *this : static_cast<const detail::Branch*>(shared())->children[index];
}

/// An air node that outlives every reference to it.
inline const Node airNode;

} // namespace tuff
