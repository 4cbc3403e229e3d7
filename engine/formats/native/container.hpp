#pragma once

#include "tuff/core/files.hpp"

#include <string_view>

// The outer layout of a .tuff file: a header, then checksummed zstd sections. See docs/tuff-format.md.
namespace tuff::native {

inline constexpr std::string_view magic = "TUFF\r\n\x1a\n";
inline constexpr std::uint32_t formatVersion = 1;
/// The most bytes that a section may hold once it is unpacked.
inline constexpr std::uint64_t largestSection = std::uint64_t{1} << 30;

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
/// The section that closes a file, so that a file cut between sections is noticed.
Bytes endSection();

/// Checks the header and every checksum, and lists the sections before the closing one.
Result<std::vector<Section>> listSections(ByteView file);

} // namespace tuff::native
