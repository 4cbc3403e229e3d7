#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace tuff {

static_assert(std::endian::native == std::endian::little, "Files are read and written in host byte order");

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

/// The storage of a contiguous range of plain values.
template <class Range>
ByteView bytesOf(const Range& range) {
    return {reinterpret_cast<const std::uint8_t*>(std::data(range)),
            std::size(range) * sizeof(*std::data(range))};
}

inline std::string_view textOf(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline void appendBytes(Bytes& out, ByteView bytes) {
    out.insert(out.end(), bytes.begin(), bytes.end());
}

template <Plain T>
void appendValue(Bytes& out, const T& value) {
    const std::size_t start = out.size();
    out.resize(start + sizeof(T));
    std::memcpy(out.data() + start, &value, sizeof(T));
}

/// Reads little-endian values from untrusted bytes. Reading past the end gives zeros and sets `overrun`,
/// so a parser may read a whole record and check once.
class ByteReader {
public:
    explicit ByteReader(ByteView bytes) : rest_(bytes) {}

    ByteView take(std::uint64_t count) {
        if (count > rest_.size()) {
            overrun_ = true;
            rest_ = {};
            return {};
        }
        const ByteView taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }

    template <Plain T>
    T read() {
        T value{};
        if (const ByteView bytes = take(sizeof(T)); !bytes.empty()) {
            std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof(T));
        }
        return value;
    }

    std::uint8_t u8() { return read<std::uint8_t>(); }
    std::uint16_t u16() { return read<std::uint16_t>(); }
    std::uint32_t u32() { return read<std::uint32_t>(); }
    std::uint64_t u64() { return read<std::uint64_t>(); }
    std::int32_t i32() { return read<std::int32_t>(); }
    std::string_view text(std::uint64_t length) { return textOf(take(length)); }

    ByteView rest() const { return rest_; }
    std::size_t remaining() const { return rest_.size(); }
    bool overrun() const { return overrun_; }

private:
    ByteView rest_;
    bool overrun_ = false;
};

} // namespace tuff
