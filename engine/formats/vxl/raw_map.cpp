#include "engine/formats/vxl/raw_map.hpp"

#include "engine/core/text.hpp"

namespace tuff::vxl {
namespace {

/// Returns where the next column starts.
Result<std::size_t> checkColumn(ByteView bytes, std::size_t offset, int height) {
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
            return offset;
        }
        above = slab.end;
    }
}

Result<MapHeader> readHeader(ByteReader& reader, const Dialect& dialect) {
    MapHeader header{{dialect.fixedSide, dialect.height, dialect.fixedSide}};
    if (dialect.fixedSide != 0) {
        return header;
    }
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
    const auto refuse = [&](const std::string& cause) {
        return fail("{}{}",
                    dialect.fixedSide == 0
                        ? ""
                        : "this has no Voxlap header, and is not a whole Ace of Spades map either: ",
                    cause);
    };
    ByteReader reader(file);
    TUFF_TRY(header, readHeader(reader, dialect));
    const ByteView bytes = reader.rest().first(std::min<std::size_t>(reader.remaining(), UINT32_MAX));
    RawMap map;
    map.header = header;
    std::size_t offset = 0;
    for (int z = 0; z < header.size.z; ++z) {
        for (int x = 0; x < header.size.x; ++x) {
            if (x % groupSize == 0) {
                map.groups_.push_back(static_cast<std::uint32_t>(offset));
            }
            const Result<std::size_t> next = checkColumn(bytes, offset, header.size.y);
            if (!next) {
                return refuse(fmt::format("{} at column {}, {} of {} by {}", next.error().cause, x, z,
                                          header.size.x, header.size.z));
            }
            offset = *next;
        }
    }
    map.groups_.push_back(static_cast<std::uint32_t>(offset));
    map.columns_ = bytes.first(offset);
    map.trailer = reader.rest().subspan(offset);
    if (dialect.fixedSide != 0 && !map.trailer.empty()) {
        return refuse("it goes on after 512 by 512 columns");
    }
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
