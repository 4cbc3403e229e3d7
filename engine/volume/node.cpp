#include "engine/volume/node.hpp"

#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/platform/memory.hpp"
#include "engine/volume/node_memory.hpp"
#include "engine/volume/storage/node_pool.hpp"
#include "engine/volume/storage/packed_chunk.hpp"

#include <limits>

namespace tuff {
namespace {

using detail::PackedChunk;

constexpr std::uint64_t saturated = std::numeric_limits<std::uint64_t>::max();
constexpr ChunkMask noCells;
constexpr ChunkMask allCells = ChunkMask::full();

const PackedChunk& packed(const detail::SharedNode* node) {
    return *static_cast<const PackedChunk*>(node);
}

} // namespace

Node Node::chunk(const Chunk<Voxel>& voxels) {
    const Voxel* first = voxels.values.data();
    if (std::memcmp(first, first + 1, sizeof voxels - sizeof(Voxel)) == 0) {
        return Node(*first);
    }
    return Node(detail::intern(PackedChunk::create(voxels)));
}

Node Node::chunk(const ChunkMask& cells, Voxel value) {
    if (!value.solid() || !cells.any()) {
        return {};
    }
    return cells == allCells ? Node(value) : Node(detail::intern(PackedChunk::create(cells, value)));
}

Node Node::chunk(const ChunkMask& cells, std::span<const Voxel> values,
                 std::span<const std::uint16_t> indices) {
    if (std::ranges::adjacent_find(indices, std::not_equal_to()) == indices.end()) {
        return chunk(cells, indices.empty() ? Voxel() : values[indices.front()]);
    }
    return Node(detail::intern(PackedChunk::create(cells, values, indices)));
}

Node Node::branch(int level, Children children) {
    if (children[0].isUniform() && std::ranges::count(children, children[0]) == 8) {
        return children[0];
    }
    claimMemory(sizeof(detail::Branch));
    auto* node = new detail::Branch{{}, std::move(children)};
    node->level = level;
    node->hash = hashBytes(bytesOf(node->children), level);
    for (int i = 0; i < 8; ++i) {
        const Node& part = node->children[i];
        TUFF_ASSERT(part.isUniform() || part.shared()->level == level - 1);
        if (!part.isAir()) {
            node->solidCount += std::min(part.solidCount(level - 1), saturated - node->solidCount);
            node->bounds =
                node->bounds.joined(part.bounds(level - 1).moved(childCorner(i) * nodeEdge(level - 1)));
        }
    }
    return Node(detail::intern(node));
}

std::size_t ownBytes(const Node& node) {
    if (!node.isChunk()) {
        return node.isBranch() ? sizeof(detail::Branch) : 0;
    }
    return PackedChunk::sizeFor(node.values().size(), node.solidCount(0));
}

void Node::release() {
    if (shared()->references.fetch_sub(1, std::memory_order_acq_rel) == 1) {
        detail::retire(shared());
    }
}

std::uint64_t Node::solidCount(int level) const {
    if (!isUniform()) {
        return shared()->solidCount;
    }
    const int exponent = 3 * (level + 4);
    const std::uint64_t cells = exponent < 64 ? std::uint64_t{1} << exponent : saturated;
    return isAir() ? 0 : cells;
}

Box Node::bounds(int level) const {
    if (!isUniform()) {
        return shared()->bounds;
    }
    return {Int3(0), Int3(isAir() ? 0 : nodeEdge(level))};
}

Voxel Node::at(int index) const {
    if (isUniform()) {
        return value();
    }
    const PackedChunk& data = packed(shared());
    // A full chunk, as most are in solid ground, saves the wait for its mask.
    if (data.solidCount == chunkCells) {
        return data.reader()(index);
    }
    return data.occupancy.test(index) ? data.reader()(data.rank(index)) : Voxel();
}

const ChunkMask& Node::occupancy() const {
    if (!isUniform()) {
        return packed(shared()).occupancy;
    }
    return isAir() ? noCells : allCells;
}

std::span<const Voxel> Node::values() const {
    return {packed(shared()).values(), packed(shared()).valueCount};
}

void Node::unpackIndices(std::span<std::uint16_t> out) const {
    TUFF_ASSERT(out.size() == shared()->solidCount);
    const PackedChunk::Reader read = packed(shared()).reader();
    for (unsigned rank = 0; rank < out.size(); ++rank) {
        out[rank] = read.indexOf(rank);
    }
}

void Node::unpack(Chunk<Voxel>& out) const {
    out.values.fill(isUniform() ? value() : Voxel());
    if (!isUniform()) {
        const PackedChunk::Reader read = packed(shared()).reader();
        unsigned rank = 0;
        occupancy().forEach([&](int index) { out[index] = read(rank++); });
    }
}

void Node::unpack(const Box& part, Voxel* out, std::ptrdiff_t strideY, std::ptrdiff_t strideZ) const {
    const int width = part.size().x;
    for (int z = part.min.z; z < part.max.z; ++z) {
        for (int y = part.min.y; y < part.max.y; ++y) {
            Voxel* row = out + (y - part.min.y) * strideY + (z - part.min.z) * strideZ;
            std::fill_n(row, width, isUniform() ? value() : Voxel());
            if (isUniform()) {
                continue;
            }
            const PackedChunk& data = packed(shared());
            const PackedChunk::Reader read = data.reader();
            unsigned rank = data.rank(cellIndex({part.min.x, y, z}));
            for (unsigned bits = data.occupancy.row(y, z) >> part.min.x & ((1U << width) - 1); bits != 0;
                 bits &= bits - 1) {
                row[std::countr_zero(bits)] = read(rank++);
            }
        }
    }
}

void Node::unpack(const ChunkMask& wanted, Chunk<Voxel>& out) const {
    if (isUniform()) {
        wanted.forEach([&out, uniform = value()](int index) { out[index] = uniform; });
        return;
    }
    const PackedChunk& data = packed(shared());
    const PackedChunk::Reader read = data.reader();
    wanted.forEach([&](int index) { out[index] = read(data.rank(index)); });
}

} // namespace tuff
