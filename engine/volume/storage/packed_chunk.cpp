#include "engine/volume/storage/packed_chunk.hpp"

#include "engine/core/hash.hpp"
#include "engine/platform/memory.hpp"

#include <new>

namespace tuff::detail {
namespace {

/// The indices are padded so that they can be read and written four bytes at a time.
std::size_t tailSize(std::size_t valueCount, std::size_t solidCount, std::size_t indexBits) {
    return valueCount * sizeof(Voxel) + solidCount * indexBits / 8 + sizeof(std::uint32_t);
}

/// Numbers the distinct values of one chunk in order of first appearance.
class ValueNumbering {
public:
    std::uint16_t numberOf(Voxel value) {
        std::size_t slot = value.bits() * 0x9E3779B1U >> (32 - slotBits);
        while (slots_[slot] != 0 && values_[slots_[slot] - 1] != value) {
            slot = (slot + 1) % slots_.size();
        }
        if (slots_[slot] == 0) {
            values_[count_] = value;
            slots_[slot] = ++count_;
        }
        return static_cast<std::uint16_t>(slots_[slot] - 1);
    }

    std::span<const Voxel> values() const { return {values_.data(), count_}; }

private:
    static constexpr int slotBits = 13;

    std::array<std::uint16_t, 1 << slotBits> slots_{};
    std::array<Voxel, chunkCells> values_;
    std::uint16_t count_ = 0;
};

void packIndices(std::span<const std::uint16_t> indices, unsigned indexBits, std::uint8_t* out) {
    std::uint64_t pending = 0;
    unsigned pendingBits = 0;
    for (const std::uint16_t index : indices) {
        pending |= std::uint64_t{index} << pendingBits;
        pendingBits += indexBits;
        if (pendingBits >= 32) {
            std::memcpy(out, &pending, 4);
            out += 4;
            pending >>= 32;
            pendingBits -= 32;
        }
    }
    std::memcpy(out, &pending, 4);
}

unsigned indexBitsFor(std::size_t values) {
    return values > 1 ? static_cast<unsigned>(std::bit_width(values - 1)) : 0U;
}

PackedChunk* assemble(const ChunkMask& occupancy, std::span<const Voxel> values,
                      std::span<const std::uint16_t> indices) {
    const unsigned indexBits = indexBitsFor(values.size());
    const std::size_t tailBytes = tailSize(values.size(), indices.size(), indexBits);
    claimMemory(sizeof(PackedChunk) + tailBytes);
    auto* chunk = new (::operator new(sizeof(PackedChunk) + tailBytes)) PackedChunk;
    chunk->occupancy = occupancy;
    chunk->valueCount = static_cast<std::uint32_t>(values.size());
    chunk->indexBits = indexBits;
    chunk->bounds = occupancy.bounds();
    for (int word = 0; word < ChunkMask::wordCount; ++word) {
        chunk->solidBefore[word] = static_cast<std::uint16_t>(chunk->solidCount);
        chunk->solidCount += std::popcount(occupancy.words[word]);
    }

    auto* tail = reinterpret_cast<std::uint8_t*>(chunk + 1);
    std::memset(tail, 0, tailBytes);
    std::memcpy(tail, values.data(), values.size_bytes());
    if (indexBits > 0) {
        packIndices(indices, indexBits, tail + values.size_bytes());
    }
    chunk->hash = hashBytes(chunk->tail(), hashBytes(bytesOf(occupancy.words)));
    return chunk;
}

ChunkMask occupancyOf(const Chunk<Voxel>& voxels) {
    // One byte for each cell, which vectorises; the product then gathers eight of them into eight bits.
    std::array<std::uint8_t, chunkCells> solid;
    std::ranges::transform(voxels.values, solid.begin(), [](Voxel voxel) { return voxel.solid() ? 1 : 0; });
    std::array<std::uint8_t, chunkCells / 8> bits;
    for (std::size_t i = 0; i < bits.size(); ++i) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, &solid[i * 8], sizeof eight);
        bits[i] = static_cast<std::uint8_t>(eight * 0x0102040810204080 >> 56);
    }
    return std::bit_cast<ChunkMask>(bits);
}

} // namespace

PackedChunk* PackedChunk::create(const Chunk<Voxel>& voxels) {
    const ChunkMask occupancy = occupancyOf(voxels);
    ValueNumbering numbering;
    std::array<std::uint16_t, chunkCells> indices;
    std::size_t count = 0;
    Voxel previous;
    std::uint16_t number = 0;
    occupancy.forEach([&](int index) {
        if (voxels[index] != previous) {
            previous = voxels[index];
            number = numbering.numberOf(previous);
        }
        indices[count++] = number;
    });
    return assemble(occupancy, numbering.values(), {indices.data(), count});
}

PackedChunk* PackedChunk::create(const ChunkMask& cells, Voxel value) {
    return assemble(cells, {&value, 1}, {});
}

PackedChunk* PackedChunk::create(const ChunkMask& cells, std::span<const Voxel> values,
                                 std::span<const std::uint16_t> indices) {
    constexpr std::uint16_t unseen = 0xFFFF;
    std::array<std::uint16_t, chunkCells> numberOf;
    std::fill_n(numberOf.begin(), values.size(), unseen);
    // The loop has no branch, as a shaded chunk meets new values at random. So it writes one past the last.
    std::array<std::uint16_t, chunkCells + 1> appeared;
    std::array<std::uint16_t, chunkCells> numbers;
    std::uint16_t count = 0;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::uint16_t known = numberOf[indices[i]];
        numbers[i] = numberOf[indices[i]] = std::min(known, count);
        appeared[count] = indices[i];
        count = static_cast<std::uint16_t>(count + (known == unseen ? 1 : 0));
    }
    std::vector<Voxel> used(count);
    std::ranges::transform(std::span(appeared).first(count), used.begin(),
                           [&](std::uint16_t index) { return values[index]; });
    return assemble(cells, used, {numbers.data(), indices.size()});
}

void PackedChunk::destroy(PackedChunk* chunk) {
    chunk->~PackedChunk();
    ::operator delete(chunk);
}

std::size_t PackedChunk::sizeFor(std::size_t values, std::size_t solidCells) {
    return sizeof(PackedChunk) + tailSize(values, solidCells, indexBitsFor(values));
}

ByteView PackedChunk::tail() const {
    return {reinterpret_cast<const std::uint8_t*>(this + 1), tailSize(valueCount, solidCount, indexBits)};
}

} // namespace tuff::detail
