#include "engine/document/dirty_event.hpp"

#include "engine/volume/diff.hpp"

namespace tuff {

std::vector<DirtyChunkEvent> findEvents(const Document& before, const Document& after,
                                        WriteSequence sequence) {
    std::map<LayerId, std::array<Volume, 2>> volumes;
    for (const int side : {0, 1}) {
        forEachLayer((side == 0 ? before : after).layers, [&](const Layer& layer) {
            if (const VolumeContent* content = layer.asVolume()) {
                volumes[layer.id][side] = content->volume;
            }
        });
    }
    std::vector<DirtyChunkEvent> events;
    for (const auto& [layer, pair] : volumes) {
        for (const NodePlace& place : changedPlaces(pair[0], pair[1])) {
            events.push_back({layer, place.lowestChunk(), sequence, static_cast<std::uint8_t>(place.level)});
        }
    }
    std::ranges::sort(events);
    return events;
}

Bytes serialiseEvents(std::span<const DirtyChunkEvent> events) {
    Bytes bytes;
    for (const DirtyChunkEvent& event : events) {
        appendValue(bytes, event.layer);
        appendValue(bytes, event.chunk.bits());
        appendValue(bytes, event.sequence);
        appendValue(bytes, event.level);
    }
    return bytes;
}

Result<std::vector<DirtyChunkEvent>> parseEvents(ByteView bytes) {
    std::vector<DirtyChunkEvent> events;
    for (ByteReader reader(bytes); reader.remaining() > 0;) {
        const DirtyChunkEvent event{reader.read<LayerId>(), ChunkId::fromBits(reader.u64()),
                                    reader.read<WriteSequence>(), reader.u8()};
        if (reader.overrun()) {
            return fail("the last event is cut short");
        }
        if (event.level >= Volume::highestLevel || !Box::everything().contains(event.place().box()) ||
            (event.place().origin & (nodeEdge(event.level) - 1)) != Int3(0)) {
            return fail("event {} names no node", events.size());
        }
        events.push_back(event);
    }
    return events;
}

} // namespace tuff
