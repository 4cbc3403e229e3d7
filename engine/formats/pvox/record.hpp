#pragma once

#include "engine/core/bytes.hpp"
#include "engine/core/error.hpp"
#include "engine/volume/chunk.hpp"

#include <algorithm>

// One PVOX record: a run-length coded chunk of any plain type, as in the phenotype-voxel crate.
namespace tuff::pvox {

inline constexpr std::string_view magic = "PVOX";
inline constexpr std::uint8_t recordVersion = 1;

enum class RecordError { Magic, Version, ElementSize, RunLengths, CutShort };

std::string_view describe(RecordError error);

/// Reads a record's header up to its run count, and gives the size of an element.
tl::expected<std::uint32_t, RecordError> readElementSize(ByteReader& reader);

/// Elements are compared and stored as bytes.
template <Plain T>
void appendRecord(Bytes& out, const Chunk<T>& chunk) {
    appendBytes(out, bytesOf(magic));
    appendValue(out, recordVersion);
    appendValue(out, std::uint32_t{sizeof(T)});
    const std::size_t countAt = out.size();
    std::uint32_t runs = 0;
    appendValue(out, runs);
    for (int start = 0, end = 0; start < chunkCells; start = end, ++runs) {
        const ByteView element = bytesOf(std::span(&chunk[start], 1));
        while (end < chunkCells && std::ranges::equal(element, bytesOf(std::span(&chunk[end], 1)))) {
            ++end;
        }
        appendValue(out, static_cast<std::uint16_t>(end - start));
        appendBytes(out, element);
    }
    std::memcpy(&out[countAt], &runs, sizeof runs);
}

/// Reads the next record. Safe on untrusted bytes if every bit pattern is a valid T.
template <Plain T>
tl::expected<Chunk<T>, RecordError> readRecord(ByteReader& reader) {
    const auto elementSize = readElementSize(reader);
    if (elementSize != sizeof(T)) {
        return tl::unexpected(elementSize ? RecordError::ElementSize : elementSize.error());
    }
    Chunk<T> chunk;
    int filled = 0;
    for (std::uint32_t runs = reader.u32(); runs > 0 && !reader.overrun(); --runs) {
        const int length = reader.u16();
        if (length > chunkCells - filled) {
            return tl::unexpected(RecordError::RunLengths);
        }
        std::fill_n(chunk.values.begin() + filled, length, reader.read<T>());
        filled += length;
    }
    if (reader.overrun() || filled != chunkCells) {
        return tl::unexpected(reader.overrun() ? RecordError::CutShort : RecordError::RunLengths);
    }
    return chunk;
}

} // namespace tuff::pvox
