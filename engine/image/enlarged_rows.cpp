#include "engine/image/enlarged_rows.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

// A general compressor would have to read 16 times the pixels to find the repeats that are known here.
namespace tuff {
namespace {

/// One deflate block with the fixed Huffman codes of RFC 1951, section 3.2.6.
class FixedHuffmanBlock {
public:
    static constexpr int shortestCopy = 3;
    static constexpr int farthestCopy = 32768;

    /// The first three bits say that the block is the last, and that its codes are fixed.
    explicit FixedHuffmanBlock(Bytes& out) : out_(out) { put({0b011, 3}); }

    void literal(std::uint8_t byte) { put(symbols[byte]); }

    /// Repeats `length` bytes from `distance` back. The length is at least `shortestCopy`.
    void copy(int length, int distance) {
        constexpr int longest = 258;
        const Ranged far = ranged(distance - 1, 1);
        const Bits back = joined(reversed(far.code, 5), far.extra);
        while (length > 0) {
            const int part = length <= longest ? length : std::min(longest, length - shortestCopy);
            const Ranged size = part == longest ? Ranged{28} : ranged(part - shortestCopy, 2);
            put(joined(joined(symbols[endOfBlock + 1 + size.code], size.extra), back));
            length -= part;
        }
    }

    void finish() {
        put(symbols[endOfBlock]);
        put({0, 7});
    }

private:
    /// The lowest bit goes first.
    struct Bits {
        std::uint32_t value = 0;
        int count = 0;
    };
    /// The code of a range of numbers, and the place within that range.
    struct Ranged {
        int code = 0;
        Bits extra;
    };

    static constexpr int endOfBlock = 256;
    static const std::array<Bits, 288> symbols;

    static constexpr Bits reversed(int code, int count) {
        Bits bits{0, count};
        for (int i = 0; i < count; ++i) {
            bits.value = bits.value << 1 | (code >> i & 1);
        }
        return bits;
    }
    static Bits joined(Bits first, Bits second) {
        return {first.value | second.value << first.count, first.count + second.count};
    }
    /// Lengths have four codes for each power of two, and distances two: 2 to the `precision`.
    static Ranged ranged(int number, int precision) {
        const auto bits = static_cast<std::uint32_t>(number);
        const int extra = std::max(static_cast<int>(std::bit_width(bits)) - 1 - precision, 0);
        return {(extra << precision) + (number >> extra), {bits & ((1U << extra) - 1), extra}};
    }

    void put(Bits bits) {
        waiting_ |= std::uint64_t{bits.value} << waitingCount_;
        for (waitingCount_ += bits.count; waitingCount_ >= 8; waitingCount_ -= 8) {
            out_.push_back(static_cast<std::uint8_t>(waiting_));
            waiting_ >>= 8;
        }
    }

    Bytes& out_;
    std::uint64_t waiting_ = 0;
    int waitingCount_ = 0;
};

constexpr std::array<FixedHuffmanBlock::Bits, 288> FixedHuffmanBlock::symbols = [] {
    std::array<Bits, 288> all;
    for (int i = 0; i < std::ssize(all); ++i) {
        if (i < endOfBlock) {
            all[i] = i < 144 ? reversed(0x30 + i, 8) : reversed(0x190 + i - 144, 9);
        } else {
            all[i] = i < 280 ? reversed(i - endOfBlock, 7) : reversed(0xC0 + i - 280, 8);
        }
    }
    return all;
}();

/// The checksum of RFC 1950, summed in closed form over repeats.
class Adler32 {
public:
    /// A row's filter byte.
    void addByte(std::uint8_t byte) {
        low_ = (low_ + byte) % modulus;
        high_ = (high_ + low_) % modulus;
    }
    void addRepeated(Rgb colour, std::uint64_t times) {
        const std::uint64_t sum = colour.r + colour.g + colour.b;
        high_ += 3 * times * low_ + 3 * sum * (times * (times + 1) / 2) - times * (colour.g + 2U * colour.b);
        low_ += times * sum;
    }
    std::uint32_t value() const { return static_cast<std::uint32_t>(high_ % modulus << 16 | low_ % modulus); }

private:
    static constexpr std::uint64_t modulus = 65521;

    std::uint64_t low_ = 1;
    std::uint64_t high_ = 0;
};

/// Writes each stretch of pixels as a copy of the pixel before it or of an earlier stretch, if there is one.
void deflateEnlargedRow(std::span<const Pixel> row, int factor, FixedHuffmanBlock& block) {
    const int pixelBytes = 3 * factor;
    const auto width = static_cast<int>(row.size());
    // By the hash of a colour, where it last began a stretch.
    std::array<std::int16_t, 1024> lastSeen{};
    for (int x = 0; x < width;) {
        const auto repeatsFrom = [&](int earlier) {
            const auto rest = row.subspan(x);
            return static_cast<int>(std::ranges::mismatch(rest, row.subspan(earlier)).in1 - rest.begin());
        };
        const int earlier = std::exchange(lastSeen[std::bit_cast<std::uint32_t>(row[x]) * 0x9E3779B1U >> 22],
                                          static_cast<std::int16_t>(x));
        if (const int run = x > 0 ? repeatsFrom(x - 1) : 0; run > 0) {
            block.copy(run * pixelBytes, 3);
            x += run;
        } else if (const int known = earlier < x ? repeatsFrom(earlier) : 0; known > 0) {
            block.copy(known * pixelBytes, (x - earlier) * pixelBytes);
            x += known;
        } else {
            for (const std::uint8_t channel : {row[x].colour.r, row[x].colour.g, row[x].colour.b}) {
                block.literal(channel);
            }
            const int count = ++x < width ? 1 + repeatsFrom(x - 1) : 1;
            block.copy(count * pixelBytes - 3, 3);
            x += count - 1;
        }
    }
}

} // namespace

Bytes deflateEnlargedRows(const Image& image, int factor) {
    constexpr std::uint8_t unfiltered = 0;
    constexpr std::uint8_t minusRowAbove = 2;
    const int texels = image.width * factor;
    TUFF_ASSERT(factor > 1 && 3 * texels <= FixedHuffmanBlock::farthestCopy);

    // These two bytes announce deflate with a window of 32 KiB.
    Bytes stream{0x78, 0x01};
    FixedHuffmanBlock block(stream);
    Adler32 checksum;
    for (int y = 0; y < image.height; ++y) {
        const std::span row(&image.at(0, y), image.width);
        block.literal(unfiltered);
        deflateEnlargedRow(row, factor, block);
        checksum.addByte(unfiltered);
        for (const Pixel& pixel : row) {
            checksum.addRepeated(pixel.colour, factor);
        }
        for (int repeat = 1; repeat < factor; ++repeat) {
            block.literal(minusRowAbove);
            block.literal(0);
            block.copy(3 * texels - 1, 1);
            checksum.addByte(minusRowAbove);
            checksum.addRepeated({}, texels);
        }
    }
    block.finish();
    for (int shift = 24; shift >= 0; shift -= 8) {
        stream.push_back(static_cast<std::uint8_t>(checksum.value() >> shift));
    }
    return stream;
}

} // namespace tuff
