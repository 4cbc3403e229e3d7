#pragma once

#include "engine/core/bytes.hpp"
#include "engine/volume/node.hpp"

namespace tuff::detail {

/// A chunk at rest: an occupancy mask, its distinct solid values, and for each solid cell an index of
/// 0 to 12 bits into them. The last two follow the struct in one allocation.
///
/// Values are in order of first appearance, so equal content has equal bytes.
struct PackedChunk : SharedNode {
    // These lie beside the solid count, which a read needs first too.
    std::uint32_t valueCount = 0;
    std::uint32_t indexBits = 0;
    ChunkMask occupancy;
    /// The number of solid cells in earlier words of the mask.
    std::array<std::uint16_t, ChunkMask::wordCount> solidBefore{};

    static PackedChunk* create(const Chunk<Voxel>& voxels);
    static PackedChunk* create(const ChunkMask& cells, Voxel value);
    static PackedChunk* create(const ChunkMask& cells, std::span<const Voxel> values,
                               std::span<const std::uint16_t> indices);
    static void destroy(PackedChunk* chunk);
    /// The bytes of a packed chunk, including its values and indices.
    static std::size_t sizeFor(std::size_t values, std::size_t solidCells);

    const Voxel* values() const { return reinterpret_cast<const Voxel*>(this + 1); }
    /// The values and the indices.
    ByteView tail() const;

    /// How many solid cells come before a cell.
    unsigned rank(int index) const {
        const std::uint64_t below = (std::uint64_t{1} << (index & 63)) - 1;
        return solidBefore[index >> 6] + std::popcount(occupancy.words[index >> 6] & below);
    }

    /// Reads values by rank. Kept in locals, it spares a loop reloading the chunk's fields after each store.
    struct Reader {
        const Voxel* values;
        const std::uint8_t* indices;
        unsigned indexBits;

        /// A rank of one past the last is safe to read.
        Voxel operator()(unsigned rank) const { return values[indexOf(rank)]; }
        std::uint16_t indexOf(unsigned rank) const {
            std::uint32_t window = 0;
            std::memcpy(&window, indices + rank * indexBits / 8, sizeof window);
            return static_cast<std::uint16_t>(window >> (rank * indexBits % 8) & ((1U << indexBits) - 1));
        }
    };
    Reader reader() const {
        return {values(), reinterpret_cast<const std::uint8_t*>(values() + valueCount), indexBits};
    }
};

} // namespace tuff::detail
