#include "engine/storage/chunk_coding.hpp"

#include <numeric>

namespace tuff::native {
namespace {

/// Each holds one kind of byte for all the chunks, so that zstd fits its tables to that kind.
template <class Plane>
struct Planes {
    Plane valueCounts;
    Plane masks;
    std::array<Plane, sizeof(Voxel)> channels;
    Plane lowSteps;
    Plane highSteps;
};

using Indices = std::array<std::uint16_t, chunkCells>;

bool needsHighSteps(std::size_t valueCount) {
    return valueCount > 256;
}

std::span<std::uint8_t> extend(Bytes& plane, std::size_t count) {
    plane.resize(plane.size() + count);
    return std::span(plane).last(count);
}

/// Appends the values in rising order, and gives the place of each in that order.
Indices appendValues(Planes<Bytes>& planes, std::span<const Voxel> values) {
    std::vector<std::uint64_t> sorted(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        sorted[i] = std::uint64_t{values[i].bits()} << 32 | i;
    }
    std::ranges::sort(sorted);
    appendValue(planes.valueCounts, static_cast<std::uint16_t>(values.size()));
    int shift = 32;
    for (Bytes& channel : planes.channels) {
        std::uint64_t previous = 0;
        std::ranges::transform(sorted, extend(channel, sorted.size()).begin(), [&](std::uint64_t entry) {
            return static_cast<std::uint8_t>((entry >> shift) - (std::exchange(previous, entry) >> shift));
        });
        shift += 8;
    }
    Indices places;
    for (std::size_t place = 0; place < sorted.size(); ++place) {
        places[sorted[place] & 0xFFFF] = static_cast<std::uint16_t>(place);
    }
    return places;
}

void appendChunk(Planes<Bytes>& planes, const Node& chunk) {
    appendValue(planes.masks, chunk.occupancy());
    const Indices places = appendValues(planes, chunk.values());
    if (chunk.values().size() == 1) {
        return;
    }
    Indices storage;
    const std::span steps = std::span(storage).first(chunk.solidCount(0));
    chunk.unpackIndices(steps);
    std::uint16_t previous = 0;
    for (std::uint16_t& step : steps) {
        const std::uint16_t place = places[step];
        step = static_cast<std::uint16_t>(place - std::exchange(previous, place));
    }
    std::ranges::transform(steps, extend(planes.lowSteps, steps.size()).begin(),
                           [](std::uint16_t step) { return static_cast<std::uint8_t>(step); });
    if (needsHighSteps(chunk.values().size())) {
        // The low byte counts as signed, so that a small step either way leaves this one zero.
        std::ranges::transform(steps, extend(planes.highSteps, steps.size()).begin(), [](std::uint16_t step) {
            return static_cast<std::uint8_t>((step + 128) >> 8);
        });
    }
}

/// Empty unless they are solid and rise.
std::vector<Voxel> readValues(Planes<ByteReader>& planes, std::size_t count) {
    std::vector<std::uint32_t> bits(count);
    int shift = 0;
    for (ByteReader& channel : planes.channels) {
        std::uint8_t sum = 0;
        std::ranges::transform(channel.take(count), bits, bits.begin(),
                               [&](std::uint8_t step, std::uint32_t others) {
                                   sum += step;
                                   return others | std::uint32_t{sum} << shift;
                               });
        shift += 8;
    }
    if (bits.empty() || !Voxel::fromBits(bits.front()).solid() ||
        std::ranges::adjacent_find(bits, std::greater_equal()) != bits.end()) {
        return {};
    }
    std::vector<Voxel> values(count);
    std::ranges::transform(bits, values.begin(), Voxel::fromBits);
    return values;
}

std::optional<Node> readChunk(Planes<ByteReader>& planes) {
    const auto cells = planes.masks.read<ChunkMask>();
    const std::vector<Voxel> values = readValues(planes, planes.valueCounts.u16());
    if (values.size() <= 1) {
        return values.empty() ? std::nullopt : std::optional(Node::chunk(cells, values.front()));
    }
    Indices storage;
    const ByteView low = planes.lowSteps.take(cells.count());
    const std::span indices = std::span(storage).first(low.size());
    std::uint16_t index = 0;
    if (needsHighSteps(values.size())) {
        std::ranges::transform(low, planes.highSteps.take(low.size()), indices.begin(),
                               [&](std::uint8_t lowStep, std::uint8_t highStep) {
                                   index +=
                                       static_cast<std::uint16_t>((highStep << 8) + (lowStep ^ 128) - 128);
                                   return index;
                               });
    } else {
        std::ranges::transform(low, indices.begin(), [&](std::uint8_t step) {
            index += step;
            return static_cast<std::uint8_t>(index);
        });
    }
    const auto larger = [](std::uint16_t a, std::uint16_t b) { return std::max(a, b); };
    if (std::accumulate(indices.begin(), indices.end(), std::uint16_t{0}, larger) >= values.size()) {
        return std::nullopt;
    }
    return Node::chunk(cells, values, indices);
}

/// Finds the planes, whose sizes follow from the first two. They fill the rest of the reader exactly.
std::optional<Planes<ByteReader>> findPlanes(ByteReader& reader, std::size_t chunkCount) {
    const ByteReader valueCounts(reader.take(chunkCount * sizeof(std::uint16_t)));
    const ByteReader masks(reader.take(chunkCount * sizeof(ChunkMask)));
    std::size_t values = 0;
    std::size_t lowSteps = 0;
    std::size_t highSteps = 0;
    for (auto [counts, cells] = std::pair(valueCounts, masks); counts.remaining() > 0;) {
        const std::size_t valueCount = counts.u16();
        const std::size_t cellCount = cells.read<ChunkMask>().count();
        if (valueCount > cellCount) {
            return std::nullopt;
        }
        values += valueCount;
        lowSteps += valueCount > 1 ? cellCount : 0;
        highSteps += needsHighSteps(valueCount) ? cellCount : 0;
    }
    const auto next = [&](std::size_t size) { return ByteReader(reader.take(size)); };
    const Planes<ByteReader> planes{valueCounts,
                                    masks,
                                    {next(values), next(values), next(values), next(values)},
                                    next(lowSteps),
                                    next(highSteps)};
    return reader.overrun() || reader.remaining() > 0 ? std::nullopt : std::optional(planes);
}

} // namespace

void appendChunkPlanes(Bytes& out, std::span<const Node* const> chunks) {
    TUFF_ASSERT(chunks.size() <= chunksPerSection);
    Planes<Bytes> planes;
    for (const Node* chunk : chunks) {
        appendChunk(planes, *chunk);
    }
    appendValue(out, static_cast<std::uint32_t>(chunks.size()));
    appendBytes(out, planes.valueCounts);
    appendBytes(out, planes.masks);
    for (const Bytes& channel : planes.channels) {
        appendBytes(out, channel);
    }
    appendBytes(out, planes.lowSteps);
    appendBytes(out, planes.highSteps);
}

std::optional<std::vector<Node>> readChunkPlanes(ByteReader& reader) {
    const std::size_t count = reader.u32();
    std::optional<Planes<ByteReader>> planes =
        count <= chunksPerSection ? findPlanes(reader, count) : std::nullopt;
    if (!planes) {
        return std::nullopt;
    }
    std::vector<Node> chunks;
    while (chunks.size() < count) {
        std::optional<Node> chunk = readChunk(*planes);
        if (!chunk) {
            return std::nullopt;
        }
        chunks.push_back(std::move(*chunk));
    }
    return chunks;
}

} // namespace tuff::native
