#include "engine/core/text.hpp"
#include "engine/formats/palette/parsers.hpp"
#include "engine/image/picture.hpp"

#include <algorithm>

// Palettes that are plain rows of bytes.
namespace tuff::palettes {
namespace {

constexpr std::size_t tableColours = 256;
constexpr std::size_t tableBytes = 3 * tableColours;

} // namespace

bool hasColourTableSize(ByteView file) {
    return file.size() == tableBytes || file.size() == tableBytes + 4;
}

Result<Entries> parseColourTable(ByteView file, bool maybeVga) {
    if (!hasColourTableSize(file)) {
        return fail("the file has {}, and a colour table has 768 or 772", countOf(file.size(), "byte"));
    }
    const bool counted = file.size() > tableBytes;
    const std::size_t count = counted ? file[tableBytes] << 8 | file[tableBytes + 1] : 0;
    const bool vga = maybeVga && !counted && std::ranges::max(file) < 64;
    ByteReader reader(file);
    const auto channel = [&] { return vga ? fromSixBits(reader.u8()) : reader.u8(); };
    Entries entries(count == 0 ? tableColours : std::min(count, tableColours));
    for (PaletteEntry& entry : entries) {
        entry.colour = {channel(), channel(), channel()};
    }
    return entries;
}

Result<Entries> parseRiff(ByteView file) {
    ByteReader reader(file);
    reader.take(12);
    while (reader.text(4) != "data" && !reader.overrun()) {
        const std::uint64_t size = reader.u32();
        reader.take(size + size % 2);
    }
    // The chunk's size, which some programs get wrong, and a version.
    reader.take(6);
    ByteReader colours(reader.take(std::uint64_t{4} * reader.u16()));
    if (reader.overrun()) {
        return fail("the file is cut short");
    }
    Entries entries;
    while (colours.remaining() > 0) {
        entries.push_back({.colour = colours.read<Rgb>()});
        colours.take(1);
    }
    return entries;
}

} // namespace tuff::palettes
