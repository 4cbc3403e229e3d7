#pragma once

#include "engine/formats/minecraft/nbt.hpp"

#include <algorithm>
#include <utility>

namespace tuff::minecraft {

/// How many bits an index into a palette takes.
inline int bitsForPalette(std::size_t entries, int fewest) {
    return std::max(fewest, static_cast<int>(std::bit_width(std::max<std::size_t>(entries, 1) - 1)));
}

/// Reads numbers of up to 16 bits from big-endian longs, the lowest bits first.
class PackedLongs {
public:
    /// With `padded`, a number that does not fit into the rest of a long starts the next one.
    PackedLongs(ByteView longs, int bits, bool padded) : reader_(longs), bits_(bits), padded_(padded) {}

    std::uint16_t next() {
        const std::uint64_t mask = (1U << bits_) - 1;
        if (left_ >= bits_) {
            left_ -= bits_;
            return static_cast<std::uint16_t>(std::exchange(word_, word_ >> bits_) & mask);
        }
        const int kept = padded_ ? 0 : left_;
        const std::uint64_t fresh = nbt::reordered(reader_.u64(), std::endian::big);
        const std::uint64_t value = (kept > 0 ? word_ : 0) | fresh << kept;
        word_ = fresh >> (bits_ - kept);
        left_ = 64 - (bits_ - kept);
        return static_cast<std::uint16_t>(value & mask);
    }
    /// Does what `next` does for each of them. It must be the only call.
    void readAll(std::span<std::uint16_t> numbers) {
        // A section's palette is mostly this small, and a fixed width unrolls.
        constexpr int usualBits = 4;
        constexpr std::size_t perLong = 64 / usualBits;
        for (; bits_ == usualBits && numbers.size() >= perLong; numbers = numbers.subspan(perLong)) {
            const std::uint64_t word = nbt::reordered(reader_.u64(), std::endian::big);
            for (std::size_t i = 0; i < perLong; ++i) {
                numbers[i] = static_cast<std::uint16_t>(word >> usualBits * i & 15);
            }
        }
        std::ranges::generate(numbers, [this] { return next(); });
    }
    bool overrun() const { return reader_.overrun(); }

private:
    ByteReader reader_;
    int bits_;
    bool padded_;
    std::uint64_t word_ = 0;
    int left_ = 0;
};

} // namespace tuff::minecraft
