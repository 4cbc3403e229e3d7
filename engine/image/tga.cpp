#include "engine/image/decoders.hpp"

#include <algorithm>

// Qt's reader takes only uncompressed true-colour files of version 2, which few programs write.
namespace tuff {
namespace {

enum Kind { Indexed = 1, TrueColour = 2, Grey = 3 };

struct TgaHeader {
    int idLength = 0;
    int hasMap = 0;
    int kind = 0;
    bool runLength = false;
    int firstEntry = 0;
    int entries = 0;
    int entryBits = 0;
    int width = 0;
    int height = 0;
    int bits = 0;
    int descriptor = 0;

    explicit TgaHeader(ByteReader& reader) : idLength(reader.u8()), hasMap(reader.u8()), kind(reader.u8()) {
        runLength = (kind & 8) != 0;
        kind &= ~8;
        firstEntry = reader.u16();
        entries = reader.u16() * hasMap;
        entryBits = reader.u8();
        reader.take(4);
        width = reader.u16();
        height = reader.u16();
        bits = reader.u8();
        descriptor = reader.u8();
    }
};

bool isColourDepth(int bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

Pixel readColour(ByteReader& reader, int bits) {
    if (bits <= 16) {
        const int packed = reader.u16();
        const auto channel = [&](int shift) {
            return static_cast<std::uint8_t>((packed >> shift & 31) * 255 / 31);
        };
        return {{channel(10), channel(5), channel(0)},
                static_cast<std::uint8_t>(packed >> 15 == 0 ? 0 : 255)};
    }
    const auto [blue, green, red] = reader.read<std::array<std::uint8_t, 3>>();
    return {{red, green, blue}, bits == 32 ? reader.u8() : std::uint8_t{255}};
}

Pixel readPixel(ByteReader& reader, const TgaHeader& header, const std::vector<Pixel>& map) {
    if (header.kind == TrueColour) {
        return readColour(reader, header.bits);
    }
    if (header.kind == Grey) {
        const std::uint8_t grey = reader.u8();
        return {{grey, grey, grey}, header.bits == 16 ? reader.u8() : std::uint8_t{255}};
    }
    const int index = (header.bits == 16 ? reader.u16() : reader.u8()) - header.firstEntry;
    return index >= 0 && index < std::ssize(map) ? map[index] : Pixel{{}, 0};
}

} // namespace

bool looksLikeTga(ByteView start) {
    ByteReader reader(start);
    const TgaHeader header(reader);
    const bool depthFits =
        header.kind == TrueColour ? isColourDepth(header.bits) : header.bits == 8 || header.bits == 16;
    return !reader.overrun() && header.kind >= Indexed && header.kind <= Grey && depthFits &&
           (header.hasMap == 0 ? header.kind != Indexed
                               : header.hasMap == 1 && isColourDepth(header.entryBits));
}

Result<Picture> decodeTga(ByteView file) {
    constexpr std::size_t longestRun = 128;
    ByteReader reader(file);
    const TgaHeader header(reader);
    TUFF_CHECK(checkPixelCount(header.width, header.height));
    reader.take(header.idLength);
    std::vector<Pixel> map(header.entries);
    std::ranges::generate(map, [&] { return readColour(reader, header.entryBits); });

    Image image{header.width, header.height};
    const std::size_t count = std::size_t{1} * image.width * image.height;
    while (image.pixels.size() < count && !reader.overrun()) {
        const std::size_t packet = header.runLength ? reader.u8() : 0;
        const std::size_t length = std::min(packet % longestRun + 1, count - image.pixels.size());
        for (std::size_t i = 0; i < length; ++i) {
            image.pixels.push_back(i > 0 && packet >= longestRun ? image.pixels.back()
                                                                 : readPixel(reader, header, map));
        }
    }
    if (reader.overrun()) {
        return fail("the file is cut short");
    }

    const bool fromTop = (header.descriptor & 0x20) != 0;
    const bool fromRight = (header.descriptor & 0x10) != 0;
    if (!fromTop) {
        std::ranges::reverse(image.pixels);
    }
    for (std::size_t first = 0; fromTop == fromRight && first < count; first += image.width) {
        std::ranges::reverse(std::span(image.pixels).subspan(first, image.width));
    }
    return withUnusedAlphaOpaque(std::move(image));
}

} // namespace tuff
