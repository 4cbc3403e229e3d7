#pragma once

#include "engine/core/bytes.hpp"
#include "engine/core/error.hpp"
#include "engine/volume/node.hpp"

#include <optional>

// How a section holds a run of chunks. See docs/tuff-format.md.
namespace tuff::native {

inline constexpr std::size_t chunksPerSection = 256;
inline constexpr std::size_t largestChunkSection =
    8 + chunksPerSection * (2 + sizeof(ChunkMask) + std::size_t{chunkCells} * 6);

/// Appends up to `chunksPerSection` chunks as planes of small differences, which zstd packs well.
void appendChunkPlanes(Bytes& out, std::span<const Node* const> chunks);

/// Reads all that is left, and gives nothing if it contradicts itself. Safe on untrusted bytes.
std::optional<std::vector<Node>> readChunkPlanes(ByteReader& reader);

} // namespace tuff::native
