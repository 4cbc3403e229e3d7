#include "engine/formats/vxl/raw_map.hpp"

#include "engine/core/text.hpp"
#include "engine/volume/chunk.hpp"

#include <cmath>

namespace tuff::vxl {
namespace {

/// Returns where the next column starts, and raises `deepest` to the depth that this one states.
Result<std::size_t> checkColumn(ByteView bytes, std::size_t offset, int height, int& deepest) {
    for (int above = 0;;) {
        if (offset + 4 > bytes.size() || offset + 4 * std::size_t{bytes[offset]} + 4 > bytes.size()) {
            return fail("the file is cut short");
        }
        const Slab slab = Slab::at(&bytes[offset], height);
        if (slab.start < above || slab.top < 0 || slab.bottom < 0 ||
            slab.start + slab.top > slab.end - slab.bottom || slab.end > height) {
            return fail("the file is damaged: a column makes no sense");
        }
        offset += 4 * std::size_t(1 + slab.top + slab.bottom);
        if (offset > bytes.size()) {
            return fail("the file is cut short");
        }
        if (slab.last) {
            deepest = std::max(deepest, slab.start + slab.top);
            return offset;
        }
        above = slab.end;
    }
}

/// A map without a header is the square that its columns fill, and whole chunks deep.
Result<MapHeader> measureColumns(ByteView bytes) {
    constexpr int smallestSide = 8;
    constexpr std::int64_t usual = std::int64_t{aceOfSpadesSide} * aceOfSpadesSide;
    const auto refuse = [](const std::string& cause) {
        return fail("this has no Voxlap header, and is not a whole Ace of Spades map either: {}", cause);
    };
    int deepest = aceOfSpades.height;
    std::int64_t count = 0;
    for (std::size_t offset = 0; offset < bytes.size(); ++count) {
        const Result<std::size_t> next = checkColumn(bytes, offset, voxlap.height, deepest);
        if (!next) {
            return refuse(count == usual
                              ? "it goes on after 512 by 512 columns"
                              : fmt::format("{} after {}", next.error().text(), countOf(count, "column")));
        }
        offset = *next;
    }
    const auto side = static_cast<int>(std::lround(std::sqrt(count)));
    if (std::int64_t{side} * side != count || side < smallestSide || side > largestMap) {
        return refuse(count < usual ? fmt::format("it is cut short after {}", countOf(count, "column"))
                                    : "it goes on after 512 by 512 columns, and is no larger square");
    }
    return MapHeader{{side, (deepest + chunkEdge - 1) / chunkEdge * chunkEdge, side}};
}

Result<MapHeader> readHeader(ByteReader& reader) {
    MapHeader header{{0, voxlap.height, 0}};
    if (reader.u32() != voxlapSignature) {
        return fail("this is not a Voxlap map");
    }
    Int3& size = header.size;
    size.x = reader.i32();
    size.z = reader.i32();
    header.camera = reader.read<MapCamera>();
    if (reader.overrun()) {
        return fail("the file is cut short");
    }
    if (std::min(size.x, size.z) < 1 || std::max(size.x, size.z) > largestMap) {
        return fail("the map is {} by {} columns, and a side must be 1 to {}", size.x, size.z,
                    groupDigits(largestMap));
    }
    return header;
}

} // namespace

Bytes MapHeader::serialise() const {
    Bytes bytes;
    if (camera) {
        appendValue(bytes, std::array<std::int32_t, 3>{voxlapSignature, size.x, size.z});
        appendValue(bytes, *camera);
    }
    return bytes;
}

Result<RawMap> RawMap::parse(ByteView file, const Dialect& dialect) {
    ByteReader reader(file);
    TUFF_TRY(header, dialect.hasHeader ? readHeader(reader) : measureColumns(file));
    const ByteView bytes = reader.rest().first(std::min<std::size_t>(reader.remaining(), UINT32_MAX));
    RawMap map;
    map.header = header;
    std::size_t offset = 0;
    int deepest = 0;
    for (int z = 0; z < header.size.z; ++z) {
        for (int x = 0; x < header.size.x; ++x) {
            if (x % groupSize == 0) {
                map.groups_.push_back(static_cast<std::uint32_t>(offset));
            }
            const Result<std::size_t> next = checkColumn(bytes, offset, header.size.y, deepest);
            if (!next) {
                Error error = next.error();
                error.cause +=
                    fmt::format(" at column {}, {} of {} by {}", x, z, header.size.x, header.size.z);
                return Failure(std::move(error));
            }
            offset = *next;
        }
    }
    map.groups_.push_back(static_cast<std::uint32_t>(offset));
    map.columns_ = bytes.first(offset);
    map.trailer = reader.rest().subspan(offset);
    return map;
}

Bytes RawMap::serialise() const {
    Bytes file = header.serialise();
    appendBytes(file, columns_);
    appendBytes(file, trailer);
    return file;
}

ByteView RawMap::columnsFrom(int x, int z) const {
    const std::size_t group = std::size_t(z) * ((header.size.x + groupSize - 1) / groupSize) + x / groupSize;
    return columns_.subspan(groups_[group], groups_[group + 1] - groups_[group]);
}

ByteView RawMap::column(int x, int z) const {
    const auto skip = [this](ByteView columns) { return walkColumn(columns, [](const Slab&) {}); };
    ByteView columns = columnsFrom(x, z);
    for (int before = 0; before < x % groupSize; ++before) {
        columns = skip(columns);
    }
    return columns.first(columns.size() - skip(columns).size());
}

} // namespace tuff::vxl
