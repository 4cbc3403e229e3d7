#include "engine/storage/container.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"

#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>

namespace tuff::native {
namespace {

constexpr std::uint32_t requiredFlag = 1;
/// Tag, flags and the two sizes: the part of a section's header that seeds its checksum.
constexpr std::size_t describingBytes = 24;
constexpr std::size_t headerBytes = describingBytes + 8;
constexpr int compressionLevel = 3;

/// A larger number is damage, not the future.
bool isNewer(std::uint32_t version) {
    return version > formatVersion && version < 256;
}

Failure tooNew(std::uint32_t version) {
    return fail("a newer Tuff wrote the file: it has format version {}, and this Tuff reads up to {}; open "
                "it with a newer Tuff",
                version, formatVersion);
}

/// Whether a section may start here, which costs less to tell than whether one does.
bool looksLikeSection(ByteView rest) {
    ByteReader reader(rest);
    reader.take(headerBytes);
    return reader.u32() == ZSTD_MAGICNUMBER;
}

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

Status writeSection(const Output& out, std::string_view tag, ByteView content) {
    return packSection(tag, content).and_then(out);
}

Result<Section> readSection(ByteReader& reader) {
    const ByteView start = reader.rest();
    Section section{
        .tag = reader.text(4), .required = (reader.u32() & requiredFlag) != 0, .size = reader.u64()};
    const std::uint64_t packedSize = reader.u64();
    const std::uint64_t checksum = reader.u64();
    section.packed = reader.take(packedSize);
    if (reader.overrun() || hashBytes(section.packed, hashBytes(start.first(describingBytes))) != checksum) {
        return fail("a section is damaged");
    }
    return section;
}

bool isUnfinishedSection(ByteView rest) {
    // A file system may have made room for bytes that it never wrote.
    if (std::ranges::all_of(rest, [](std::uint8_t byte) { return byte == 0; }) ||
        rest.size() <= headerBytes) {
        return true;
    }
    ByteReader reader(rest);
    const ByteView packed = rest.subspan(headerBytes);
    return !readSection(reader) && reader.overrun() &&
           ZSTD_getErrorCode(ZSTD_findFrameCompressedSize(packed.data(), packed.size())) ==
               ZSTD_error_srcSize_wrong;
}

Result<std::vector<Section>> listSections(ByteView file) {
    ByteReader reader(file);
    if (reader.text(magic.size()) != magic) {
        return fail("this is not a Tuff document");
    }
    if (const std::uint32_t version = reader.u32();
        (version == 0 || version > formatVersion) && !reader.overrun()) {
        return isNewer(version) ? tooNew(version)
                                : fail("the file is damaged: there is no format version {}", version);
    }

    std::vector<Section> sections;
    while (true) {
        const std::size_t offset = file.size() - reader.remaining();
        const Result<Section> section = readSection(reader);
        if (!section) {
            return reader.overrun() ? fail("the file is cut short")
                                    : fail("the file is damaged: the section at byte {} fails its checksum",
                                           groupDigits(offset));
        }
        if (section->tag == endTag) {
            break;
        }
        sections.push_back(*section);
    }
    if (reader.remaining() > 0) {
        return fail("the file is damaged: there are bytes after its end");
    }
    return sections;
}

Result<IntactSections> findSections(ByteView file) {
    ByteReader header(file);
    const bool marked = header.text(magic.size()) == magic;
    if (const std::uint32_t version = header.u32(); marked && isNewer(version)) {
        return tooNew(version);
    }
    IntactSections remains;
    bool damaged = false;
    // Headers that lie about their size could otherwise have the whole file hashed at every byte.
    std::size_t hashedInVain = 0;
    for (ByteView rest = header.rest(); !rest.empty() && hashedInVain <= 8 * file.size();) {
        ByteReader reader(rest);
        const Result<Section> section = looksLikeSection(rest) ? readSection(reader) : Failure(Error());
        if (!section) {
            hashedInVain += reader.overrun() ? 0 : rest.size() - reader.remaining();
            damaged = true;
            rest = rest.subspan(1);
            continue;
        }
        if (section->tag == endTag) {
            break;
        }
        remains.sections.push_back(*section);
        remains.beforeDamage += damaged ? 0 : 1;
        rest = reader.rest();
    }
    return remains;
}

Result<Blobs> unpackBlobs(std::span<const Section> sections) {
    Blobs blobs;
    for (const Section& section : sections) {
        TUFF_TRY(blob, section.unpack());
        blobs.emplace_back(std::move(blob));
    }
    return blobs;
}

SortedSections sortSections(std::span<const Section> sections, Warnings& warnings) {
    SortedSections parts;
    for (const Section& section : sections) {
        if (section.tag == manifestTag) {
            parts.manifest = section;
        } else if (section.tag == blobTag) {
            parts.blobs.push_back(section);
        } else if (section.tag == chunkTag || section.tag == branchTag) {
            continue;
        } else if (section.required) {
            parts.unreadable = cleanText(section.tag);
        } else {
            warnings.push_back(
                fmt::format("skipped a part (\"{}\") that a newer Tuff wrote", cleanText(section.tag)));
        }
    }
    return parts;
}

} // namespace tuff::native
