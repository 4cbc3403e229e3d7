#pragma once

#include "engine/core/coords.hpp"

#include <array>
#include <compare>
#include <span>

namespace tuff {

inline constexpr int chunkEdge = 16;
inline constexpr int chunkCells = chunkEdge * chunkEdge * chunkEdge;

/// Where a cell of any coordinates lies in its chunk: x + 16y + 256z.
constexpr int cellIndex(Int3 cell) {
    return (cell.x & 15) | (cell.y & 15) << 4 | (cell.z & 15) << 8;
}
constexpr Int3 cellOfIndex(int index) {
    return {index & 15, index >> 4 & 15, index >> 8};
}

/// The coordinates, in chunks, of the chunk that holds a cell.
inline Int3 chunkOf(Int3 cell) {
    return cell >> 4;
}
/// The chunks that a non-empty box of cells touches.
inline Box chunksOf(const Box& cells) {
    return {chunkOf(cells.min), chunkOf(cells.max - 1) + 1};
}

/// A chunk's coordinates in 64 bits. Ids order chunks by z, then y, then x.
class ChunkId {
public:
    constexpr ChunkId() = default;
    explicit constexpr ChunkId(Int3 chunk)
        : bits_(field(chunk.x) | field(chunk.y) << 21 | field(chunk.z) << 42) {}

    static constexpr ChunkId fromBits(std::uint64_t bits) {
        ChunkId id;
        id.bits_ = bits;
        return id;
    }

    constexpr std::uint64_t bits() const { return bits_; }
    constexpr Int3 coordinates() const { return {coordinate(0), coordinate(21), coordinate(42)}; }
    /// The chunk's lowest cell.
    Int3 origin() const { return coordinates() * chunkEdge; }

    std::strong_ordering operator<=>(const ChunkId&) const = default;

private:
    static constexpr int bias = 1 << 20;
    static constexpr std::uint64_t field(int coordinate) {
        return static_cast<std::uint64_t>(coordinate) + bias;
    }
    constexpr int coordinate(int shift) const { return static_cast<int>(bits_ >> shift & 0x1FFFFF) - bias; }

    std::uint64_t bits_ = 0;
};

/// The dense working form of 16 x 16 x 16 cells.
template <class T>
struct Chunk {
    std::array<T, chunkCells> values{};

    T& operator[](int index) { return values[index]; }
    const T& operator[](int index) const { return values[index]; }
    T& operator[](Int3 cell) { return values[cellIndex(cell)]; }
    const T& operator[](Int3 cell) const { return values[cellIndex(cell)]; }

    bool operator==(const Chunk&) const = default;
};

/// A non-owning view of a chunk's values, with its id. The chunk must outlive the view.
template <class T>
struct ChunkView {
    ChunkView(ChunkId chunkId, const Chunk<T>& chunk) : id(chunkId), values(chunk.values) {}

    ChunkId id;
    std::span<const T, chunkCells> values;
};

} // namespace tuff
