#pragma once

#include "engine/formats/format.hpp"

#include <bitset>

// The formats of Ken Silverman's Slab6. A file's cell (x, y, z) is Tuff's (x, height - 1 - z, y), and its
// columns run y fastest.
namespace tuff::slab {

inline constexpr std::string_view kv6Magic = "Kvxl";
inline constexpr int longestSide = 65'535;
inline constexpr int mostColumns = 1 << 24;

/// A cell's face bits mark the air beside it, in the order -x, +x, -y, +y, above, below.
inline constexpr std::uint8_t airBelow = 32;

/// The end of a KVX or a Slab6 file, with six bits a channel.
using SlabPalette = std::array<Rgb, 256>;

constexpr Rgb fromSixBits(Rgb colour) {
    const auto channel = [](int value) { return static_cast<std::uint8_t>(((value & 63) * 510 + 63) / 126); };
    return {channel(colour.r), channel(colour.g), channel(colour.b)};
}

/// The layer carries the whole file that it was read from.
inline constexpr const char* slabAttachment = "slab";

struct Kv6Header {
    std::array<char, 4> magic{};
    Int3 size{0};
    glm::vec3 pivot{0};
    std::uint32_t recordCount = 0;
};

struct Kv6Record {
    std::uint8_t blue = 0;
    std::uint8_t green = 0;
    std::uint8_t red = 0;
    std::uint8_t shade = 0x80;
    std::uint16_t z = 0;
    std::uint8_t faces = 0;
    std::uint8_t normal = 0;
};

/// `size` is in the file's frame.
Status checkSize(Int3 size);

/// A file that was read, in Tuff's frame.
struct SlabFile {
    std::string_view format;
    Volume volume;
    Box box;
    Real3 pivot{0};
    /// A KV6 file's suggested palette, or whatever else follows its columns.
    ByteView trailer;
    std::optional<SlabPalette> palette;
    bool hasCoarserLevels = false;
    /// The entries of the palette that voxels have.
    std::bitset<256> used;
};

/// Reads a file of any of the three formats. Safe on untrusted bytes, which must outlive the result.
Result<SlabFile> parseSlabFile(ByteView file, Progress& progress);

/// The stored cells of one x plane, column by column and top first.
struct Plane {
    std::vector<Kv6Record> records;
    std::vector<std::uint16_t> columnLengths;
};

/// The surface of the voxels in a box, and those inside to which readers would give another colour.
Result<std::vector<Plane>> encodePlanes(const Volume& volume, const Box& box, Progress& progress);

Status writeKv6(const WriteContext& context, const NoParameters&);
Status writeKvx(const WriteContext& context, const NoParameters&);

} // namespace tuff::slab
