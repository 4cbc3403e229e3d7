#include "engine/formats/compression.hpp"

#include "engine/core/text.hpp"
#include "engine/platform/memory.hpp"

#include <libdeflate.h>

#include <array>
#include <memory>

namespace tuff {

Result<Bytes> inflated(ByteView packed, Wrapper wrapper, std::size_t most) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) {
        throw std::bad_alloc();
    }
    const auto inflate = std::array{libdeflate_deflate_decompress, libdeflate_zlib_decompress,
                                    libdeflate_gzip_decompress}[static_cast<int>(wrapper)];
    // The room grows only when the stream has really filled it, whatever size the file claims.
    for (std::size_t room = std::min(most, 12 * packed.size() + 32'768);; room = std::min(most, 4 * room)) {
        claimMemory(room);
        Bytes bytes(room);
        std::size_t size = 0;
        const libdeflate_result result =
            inflate(decompressor.get(), packed.data(), packed.size(), bytes.data(), room, &size);
        if (result == LIBDEFLATE_SUCCESS) {
            bytes.resize(size);
            return bytes;
        }
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE) {
            return fail("the file is damaged or cut short: its compressed data cannot be unpacked");
        }
        if (room == most) {
            return fail("its compressed data unpacks to more than {}", countOf(most, "byte"));
        }
    }
}

Bytes deflated(ByteView bytes, Wrapper wrapper, int level) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) {
        throw std::bad_alloc();
    }
    const auto deflate = std::array{libdeflate_deflate_compress, libdeflate_zlib_compress,
                                    libdeflate_gzip_compress}[static_cast<int>(wrapper)];
    Bytes packed(libdeflate_gzip_compress_bound(compressor.get(), bytes.size()));
    packed.resize(deflate(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
    return packed;
}

} // namespace tuff
