#pragma once

#include "engine/core/files.hpp"
#include "engine/document/palette.hpp"

// GIMP .gpl, .hex, JASC .pal and PNG palettes. They hold colours, and .gpl holds names too.
namespace tuff {

/// With their dots.
std::vector<std::string> paletteExtensions();

/// Goes by content. A PNG gives its distinct colours in reading order. Safe on untrusted bytes.
Result<std::vector<PaletteEntry>> parsePalette(ByteView file);
/// Errors name the file.
Result<std::vector<PaletteEntry>> loadPalette(const Path& path);

/// Goes by extension, and replaces the file safely. Returns what the file could not keep.
Result<Warnings> savePalette(const std::vector<PaletteEntry>& entries, const Path& path);

} // namespace tuff
