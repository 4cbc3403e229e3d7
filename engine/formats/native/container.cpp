#include "tuff/formats/native/container.hpp"

#include "tuff/core/hash.hpp"
#include "tuff/core/text.hpp"

#include <zstd.h>

namespace tuff::native {
namespace {

constexpr std::string_view endTag = "END ";
constexpr std::uint32_t requiredFlag = 1;
/// Tag, flags and the two sizes: the part of a section's header that seeds its checksum.
constexpr std::size_t describingBytes = 24;
constexpr int compressionLevel = 3;

} // namespace

Result<Bytes> Section::unpack() const {
    if (size > largestSection || ZSTD_getFrameContentSize(packed.data(), packed.size()) != size) {
        return fail("a section claims a size that it cannot have");
    }
    Bytes content(size);
    if (ZSTD_decompress(content.data(), content.size(), packed.data(), packed.size()) != size) {
        return fail("a section cannot be unpacked");
    }
    return content;
}

Bytes fileHeader() {
    Bytes header;
    appendBytes(header, bytesOf(magic));
    appendValue(header, formatVersion);
    return header;
}

Result<Bytes> packSection(std::string_view tag, ByteView content, bool required) {
    TUFF_ASSERT(tag.size() == 4);
    if (content.size() > largestSection) {
        return fail("a part of the document is larger than the limit of {} GiB", largestSection >> 30);
    }
    Bytes packed(ZSTD_compressBound(content.size()));
    const std::size_t size =
        ZSTD_compress(packed.data(), packed.size(), content.data(), content.size(), compressionLevel);
    if (ZSTD_isError(size) != 0) {
        return fail("cannot be compressed: {}", ZSTD_getErrorName(size));
    }
    packed.resize(size);

    Bytes section;
    appendBytes(section, bytesOf(tag));
    appendValue(section, required ? requiredFlag : 0U);
    appendValue(section, std::uint64_t{content.size()});
    appendValue(section, std::uint64_t{packed.size()});
    appendValue(section, hashBytes(packed, hashBytes(section)));
    appendBytes(section, packed);
    return section;
}

Bytes endSection() {
    return packSection(endTag, {}).value();
}

Result<std::vector<Section>> listSections(ByteView file) {
    ByteReader reader(file);
    if (reader.text(magic.size()) != magic) {
        return fail("this is not a Tuff document");
    }
    if (const std::uint32_t version = reader.u32(); version != formatVersion && !reader.overrun()) {
        return fail("the file has format version {}, and this Tuff reads up to {}; {}", version,
                    formatVersion, version > formatVersion ? "open it with a newer Tuff" : "it is damaged");
    }

    std::vector<Section> sections;
    while (true) {
        const std::size_t offset = file.size() - reader.remaining();
        const Section section{
            .tag = reader.text(4), .required = (reader.u32() & requiredFlag) != 0, .size = reader.u64()};
        const std::uint64_t packedSize = reader.u64();
        const std::uint64_t checksum = reader.u64();
        const ByteView packed = reader.take(packedSize);
        if (reader.overrun()) {
            return fail("the file is cut short");
        }
        if (hashBytes(packed, hashBytes(file.subspan(offset, describingBytes))) != checksum) {
            return fail("the file is damaged: the section at byte {} fails its checksum",
                        groupDigits(offset));
        }
        if (section.tag == endTag) {
            break;
        }
        sections.push_back(section);
        sections.back().packed = packed;
    }
    if (reader.remaining() > 0) {
        return fail("the file is damaged: there are bytes after its end");
    }
    return sections;
}

} // namespace tuff::native
