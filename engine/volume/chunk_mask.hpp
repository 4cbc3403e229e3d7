#pragma once

#include "engine/volume/chunk.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace tuff {

/// One bit for each cell of a chunk, in cellIndex order.
struct ChunkMask {
    static constexpr int wordCount = chunkCells / 64;

    std::array<std::uint64_t, wordCount> words{};

    static constexpr ChunkMask full() {
        ChunkMask mask;
        mask.words.fill(~std::uint64_t{0});
        return mask;
    }

    bool test(int index) const { return (words[index >> 6] >> (index & 63) & 1) != 0; }
    void set(int index) { words[index >> 6] |= std::uint64_t{1} << (index & 63); }

    /// The sixteen cells along x at (y, z).
    std::uint16_t row(int y, int z) const {
        std::uint16_t bits = 0;
        std::memcpy(&bits, reinterpret_cast<const char*>(words.data()) + 2 * (y + 16 * z), sizeof bits);
        return bits;
    }
    void addToRow(int y, int z, std::uint16_t bits) {
        words[z * 4 + y / 4] |= std::uint64_t{bits} << (y % 4 * 16);
    }

    bool any() const {
        std::uint64_t all = 0;
        for (const std::uint64_t word : words) {
            all |= word;
        }
        return all != 0;
    }
    int count() const {
        int total = 0;
        for (const std::uint64_t word : words) {
            total += std::popcount(word);
        }
        return total;
    }
    /// The tight box around the set cells.
    Box bounds() const;

    /// Visits the index of each set cell, in rising order.
    template <class Visit>
    void forEach(Visit visit) const {
        for (int word = 0; word < wordCount; ++word) {
            for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1) {
                visit(word * 64 + std::countr_zero(bits));
            }
        }
    }

    bool operator==(const ChunkMask&) const = default;
};

/// Applies a bitwise operation such as std::bit_and to two masks.
template <class Operation>
ChunkMask combineMasks(const ChunkMask& a, const ChunkMask& b, Operation operation) {
    ChunkMask result;
    std::ranges::transform(a.words, b.words, result.words.begin(), operation);
    return result;
}

} // namespace tuff
