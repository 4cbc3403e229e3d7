#pragma once

#include "engine/core/bytes.hpp"
#include "engine/core/coords.hpp"
#include "engine/core/error.hpp"

#include <array>
#include <optional>

// Voxlap and Ace of Spades maps. A file's cell (x, y, z) is Tuff's (x, height - 1 - z, y).
namespace tuff::vxl {

inline constexpr std::uint32_t voxlapSignature = 0x09072000;
inline constexpr int largestMap = 8192;

struct Dialect {
    std::string_view format;
    /// The height of a new map. One without a header may be deeper, up to Voxlap's height.
    int height;
    bool hasHeader;
};

inline constexpr Dialect voxlap{"voxlap-vxl", 256, true};
inline constexpr Dialect aceOfSpades{"aos-vxl", 64, false};
/// The side of a new Ace of Spades map. One that is read may be any square.
inline constexpr int aceOfSpadesSide = 512;

/// The camera's position and its right, down and forward directions, as twelve doubles in the file's frame.
/// They are kept as bytes, so that any values are written back unchanged.
using MapCamera = std::array<std::uint8_t, 12 * sizeof(double)>;

struct MapHeader {
    /// The map's size, in Tuff's frame.
    Int3 size{0};
    /// Nothing for a dialect that has no header.
    std::optional<MapCamera> camera;

    Bytes serialise() const;
};

/// A run of solid cells in a column. z counts down from the top.
struct Slab {
    int start = 0;
    int end = 0;
    /// The first `top` cells and the last `bottom` cells have colours: blue, green, red and shade.
    int top = 0;
    int bottom = 0;
    const std::uint8_t* colours = nullptr;
    bool last = false;

    /// The four bytes at `at` must be there, and also those of the next slab unless this is the last.
    static Slab at(const std::uint8_t* at, int height) {
        Slab slab{at[1], height, at[2] - at[1] + 1, 0, at + 4, at[0] == 0};
        if (!slab.last) {
            slab.end = at[4 * at[0] + 3];
            slab.bottom = at[0] - 1 - slab.top;
        }
        return slab;
    }
    const std::uint8_t* next() const { return colours + 4 * (top + bottom); }
};

/// A map as its file has it: a header and the bytes of each column, checked but not decoded. It refers to the
/// bytes that it was parsed from.
class RawMap {
public:
    /// Safe on untrusted bytes.
    static Result<RawMap> parse(ByteView file, const Dialect& dialect);
    /// Gives the parsed file again, byte for byte, unless the header was changed.
    Bytes serialise() const;

    /// (x, z) in Tuff's frame.
    ByteView column(int x, int z) const;
    /// Sixteen columns from an x that is a multiple of that, or fewer at the end of a row.
    ByteView columnsFrom(int x, int z) const;

    /// Visits the slabs of the first of some columns, top first, and returns the other columns.
    template <class Visit>
    ByteView walkColumn(ByteView columns, Visit visit) const {
        for (Slab slab = Slab::at(columns.data(), header.size.y);;
             slab = Slab::at(slab.next(), header.size.y)) {
            visit(slab);
            if (slab.last) {
                return columns.subspan(slab.next() - columns.data());
            }
        }
    }

    MapHeader header;
    /// What follows the last column.
    ByteView trailer;

private:
    static constexpr int groupSize = 16;

    ByteView columns_;
    /// Where each group of columns starts, and then where the last ends.
    std::vector<std::uint32_t> groups_;
};

} // namespace tuff::vxl
