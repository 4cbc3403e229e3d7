#pragma once

#include "engine/core/bytes.hpp"
#include "engine/core/error.hpp"
#include "engine/document/palette.hpp"

// A parser for each kind of palette file. All are safe on untrusted bytes.
namespace tuff::palettes {

using Entries = std::vector<PaletteEntry>;

/// A parser may stop once it has more.
inline constexpr std::size_t mostColours = 4096;

/// GIMP, JASC, Paint.NET, or a list of hexadecimal colours.
Result<Entries> parseText(ByteView file, std::string_view extension);

/// Adobe Swatch Exchange, .ase.
Result<Entries> parseSwatchExchange(ByteView file);
/// Photoshop's .aco.
Result<Entries> parsePhotoshopSwatches(ByteView file);

/// Microsoft's .pal.
Result<Entries> parseRiff(ByteView file);
bool hasColourTableSize(ByteView file);
/// 256 colours of three bytes each, and perhaps the count that Adobe's .act adds. With `maybeVga`, a table
/// without a count in which no byte is above 63 has six bits a channel.
Result<Entries> parseColourTable(ByteView file, bool maybeVga);

/// A strip gives its cells in order, and any other picture its distinct colours.
Result<Entries> parsePng(ByteView file);
/// The palette of the first frame.
Result<Entries> parseAseprite(ByteView file);

} // namespace tuff::palettes
