#include "engine/formats/zip.hpp"

#include "engine/formats/compression.hpp"

#include <libdeflate.h>

#include <array>

namespace tuff {

void ZipWriter::add(std::string_view name, std::string_view content) {
    using Shorts = std::initializer_list<std::uint16_t>;
    constexpr std::uint16_t version = 20;
    constexpr std::uint16_t deflateMethod = 8;
    constexpr std::uint16_t firstOfJanuary1980 = 33;
    const Bytes packed = deflated(bytesOf(content), Wrapper::None);

    // The file's own header and its entry in the directory have these fields in common.
    Bytes common;
    appendBytes(common, bytesOf(Shorts{version, 0, deflateMethod, 0, firstOfJanuary1980}));
    appendValue(common, std::array{libdeflate_crc32(0, content.data(), content.size()),
                                   static_cast<std::uint32_t>(packed.size()),
                                   static_cast<std::uint32_t>(content.size())});
    appendBytes(common, bytesOf(Shorts{static_cast<std::uint16_t>(name.size()), 0}));

    appendValue(directory_, std::uint32_t{0x02014B50});
    appendValue(directory_, version);
    appendBytes(directory_, common);
    appendBytes(directory_, bytesOf(Shorts{0, 0, 0, 0, 0}));
    appendValue(directory_, static_cast<std::uint32_t>(files_.size()));
    appendBytes(directory_, bytesOf(name));

    appendValue(files_, std::uint32_t{0x04034B50});
    for (const ByteView part : {ByteView(common), bytesOf(name), ByteView(packed)}) {
        appendBytes(files_, part);
    }
    ++count_;
}

Result<Bytes> ZipWriter::finish() {
    if (count_ >= UINT16_MAX || files_.size() + directory_.size() >= UINT32_MAX) {
        return fail("the archive would have over 65,534 files, or 4 GiB");
    }
    const auto count = static_cast<std::uint16_t>(count_);
    const std::array place{static_cast<std::uint32_t>(directory_.size()),
                           static_cast<std::uint32_t>(files_.size())};
    appendBytes(files_, directory_);
    appendValue(files_, std::uint32_t{0x06054B50});
    appendValue(files_, std::array<std::uint16_t, 4>{0, 0, count, count});
    appendValue(files_, place);
    appendValue(files_, std::uint16_t{0});
    return std::move(files_);
}

} // namespace tuff
