#include "engine/image/texture_png.hpp"

#include "engine/image/enlarged_rows.hpp"
#include "engine/platform/allocator.hpp"

#include <libdeflate.h>

#include <memory>

namespace tuff {
namespace {

void appendBigEndian(Bytes& out, std::size_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        out.push_back(static_cast<std::uint8_t>(value >> shift));
    }
}

void appendChunk(Bytes& file, std::string_view type, ByteView content) {
    appendBigEndian(file, content.size());
    const std::size_t start = file.size();
    appendBytes(file, bytesOf(type));
    appendBytes(file, content);
    appendBigEndian(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

Bytes textureFileOf(glm::ivec2 size, ByteView packedRows) {
    Bytes header;
    appendBigEndian(header, size.x);
    appendBigEndian(header, size.y);
    // Eight bits for each of red, green and blue, and the usual methods.
    header.insert(header.end(), {8, 2, 0, 0, 0});
    Bytes file(pngMagic.begin(), pngMagic.end());
    file.reserve(packedRows.size() + 64);
    file.insert(file.end(), {'\r', '\n', 0x1A, '\n'});
    appendChunk(file, "IHDR", header);
    appendChunk(file, "IDAT", packedRows);
    appendChunk(file, "IEND", {});
    return file;
}

Bytes encodeAtOwnSize(const Image& image) {
    // Each row begins with a zero, for no filter. The last pixel's alpha lands on a spare byte.
    const std::size_t size = (1 + std::size_t{3} * image.width) * image.height;
    makeRoomFor(size);
    const auto rows =
        std::make_unique_for_overwrite<std::uint8_t[]>(size + 1); // NOLINT(modernize-avoid-c-arrays)
    std::uint8_t* out = rows.get();
    for (int y = 0; y < image.height; ++y) {
        *out++ = 0;
        for (const Pixel& pixel : std::span(&image.at(0, y), image.width)) {
            std::memcpy(out, &pixel, sizeof pixel);
            out += 3;
        }
    }
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    if (!compressor) {
        throw std::bad_alloc();
    }
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), size);
    const auto packed =
        std::make_unique_for_overwrite<std::uint8_t[]>(room); // NOLINT(modernize-avoid-c-arrays)
    const std::size_t packedSize =
        libdeflate_zlib_compress(compressor.get(), rows.get(), size, packed.get(), room);
    return textureFileOf({image.width, image.height}, {packed.get(), packedSize});
}

} // namespace

Bytes encodeTexturePng(const TexturePage& page) {
    return page.enlargement == 1
               ? encodeAtOwnSize(page)
               : textureFileOf(page.sizeInTexels(), deflateEnlargedRows(page, page.enlargement));
}

} // namespace tuff
