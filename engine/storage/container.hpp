#pragma once

#include "engine/core/shared.hpp"
#include "engine/platform/files.hpp"

#include <functional>

// The outer layout of a .tuff file: a header, then checksummed zstd sections. See docs/tuff-format.md.
namespace tuff::native {

inline constexpr std::string_view magic = "TUFF\r\n\x1a\n";
/// The version that is written. Each only adds to those before it, so all are read alike.
inline constexpr std::uint32_t formatVersion = 2;
/// The most bytes that a section may hold once it is unpacked.
inline constexpr std::uint64_t largestSection = std::uint64_t{1} << 30;

inline constexpr std::string_view manifestTag = "DOCU";
inline constexpr std::string_view blobTag = "BLOB";
inline constexpr std::string_view chunkTag = "CELL";
inline constexpr std::string_view branchTag = "TREE";
/// This section closes a file, so that a file cut between sections is noticed.
inline constexpr std::string_view endTag = "END ";

/// Takes the next bytes of a file.
using Output = std::function<Status(ByteView)>;

struct Section {
    std::string_view tag;
    /// A reader that does not know the tag must refuse the file.
    bool required = true;
    std::uint64_t size = 0;
    ByteView packed;

    Result<Bytes> unpack() const;
};

Bytes fileHeader();
/// A whole section, ready to be written.
Result<Bytes> packSection(std::string_view tag, ByteView content, bool required = true);
Status writeSection(const Output& out, std::string_view tag, ByteView content);

/// Reads the next section, and fails unless it is whole and passes its checksum.
Result<Section> readSection(ByteReader& reader);

/// Whether bytes that fail to be a section are what a crash leaves: the start of one, or zeros.
bool isUnfinishedSection(ByteView rest);

/// Checks the header and every checksum, and lists the sections before the closing one.
Result<std::vector<Section>> listSections(ByteView file);

struct IntactSections {
    /// The sections, without the closing one.
    std::vector<Section> sections;
    /// How many of them come before the first damage.
    std::size_t beforeDamage = 0;
};
/// The sections of a damaged file that pass their checksums. Fails for a file of a newer version.
Result<IntactSections> findSections(ByteView file);

using Blobs = std::vector<Shared<Bytes>>;
Result<Blobs> unpackBlobs(std::span<const Section> sections);

/// The sections of a document, by kind.
struct SortedSections {
    /// The manifest, of which a file has a copy at each end.
    std::optional<Section> manifest;
    std::vector<Section> blobs;
    /// The tag of a part that this Tuff does not know and may not skip, fit to show.
    std::optional<std::string> unreadable;
};
/// Warns of each unknown part that may be skipped.
SortedSections sortSections(std::span<const Section> sections, Warnings& warnings);

} // namespace tuff::native
