#pragma once

#include "engine/document/document.hpp"

namespace tuff {

/// Numbers the entries of a log, rising strictly from 1.
enum class WriteSequence : std::uint64_t {};

/// Says that voxels changed in one node of one layer. Events order by layer, chunk and sequence.
struct DirtyChunkEvent {
    LayerId layer = LayerId::None;
    /// The node's lowest chunk.
    ChunkId chunk;
    WriteSequence sequence{};
    /// 0 is one chunk.
    std::uint8_t level = 0;

    NodePlace place() const { return {chunk.origin(), level}; }
    std::strong_ordering operator<=>(const DirtyChunkEvent&) const = default;
};

/// The sorted events that lead from one document to another. A layer that is missing counts as empty.
std::vector<DirtyChunkEvent> findEvents(const Document& before, const Document& after,
                                        WriteSequence sequence);

/// 21 bytes an event: u32 layer, u64 chunk id, u64 sequence, u8 level.
Bytes serialiseEvents(std::span<const DirtyChunkEvent> events);
/// Safe on untrusted bytes.
Result<std::vector<DirtyChunkEvent>> parseEvents(ByteView bytes);

} // namespace tuff
