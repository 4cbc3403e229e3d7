#include "engine/image/decoders.hpp"

#include <algorithm>

// Qt drops the alpha of a plain 32-bit file, and leaves the colours of a 16-bit one too dark.
namespace tuff {
namespace {

struct BmpHeader {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
    std::int64_t width = 0;
    /// Negative if the rows run from the top.
    std::int64_t height = 0;
    int bits = 0;
    std::uint32_t compression = 0;
    /// Red, green, blue and alpha.
    std::array<std::uint32_t, 4> masks{};
};

enum Compression { None = 0, Masks = 3, MasksWithAlpha = 6 };

BmpHeader headerOf(ByteView file) {
    ByteReader reader(file);
    reader.take(10);
    BmpHeader header{reader.u32(), reader.u32(), reader.i32(), reader.i32()};
    reader.take(2);
    header.bits = reader.u16();
    header.compression = reader.u32();
    reader.take(20);
    if (header.compression != None) {
        const bool hasAlpha = header.size >= 56 || header.compression == MasksWithAlpha;
        header.masks = {reader.u32(), reader.u32(), reader.u32(), hasAlpha ? reader.u32() : 0};
    } else if (header.bits == 16) {
        header.masks = {0x7C00, 0x3E0, 0x1F, 0};
    } else {
        header.masks = {0xFF0000, 0xFF00, 0xFF, 0xFF000000};
    }
    return header;
}

} // namespace

bool isMaskedBmp(ByteView file) {
    const BmpHeader header = headerOf(file);
    return header.size >= 40 && header.width > 0 && (header.bits == 16 || header.bits == 32) &&
           (header.compression == None || header.compression == Masks ||
            header.compression == MasksWithAlpha);
}

Result<Picture> decodeMaskedBmp(ByteView file) {
    const BmpHeader header = headerOf(file);
    const std::int64_t rows = std::abs(header.height);
    TUFF_CHECK(checkPixelCount(header.width, rows));
    const std::int64_t stride = (header.width * header.bits + 31) / 32 * 4;
    if (header.start + stride * rows > std::ssize(file)) {
        return fail("the file is cut short");
    }
    Image image{static_cast<int>(header.width), static_cast<int>(rows)};
    for (std::int64_t y = 0; y < rows; ++y) {
        ByteReader row(file.subspan(header.start + stride * (header.height < 0 ? y : rows - 1 - y)));
        for (int x = 0; x < image.width; ++x) {
            const std::uint32_t packed = header.bits == 16 ? row.u16() : row.u32();
            const auto channel = [&](int index) {
                const std::uint64_t mask = header.masks[index];
                return static_cast<std::uint8_t>(mask == 0 ? 0 : ((packed & mask) * 255 + mask / 2) / mask);
            };
            image.pixels.push_back({{channel(0), channel(1), channel(2)}, channel(3)});
        }
    }
    return withUnusedAlphaOpaque(std::move(image));
}

} // namespace tuff
