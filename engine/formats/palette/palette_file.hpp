#pragma once

#include "engine/formats/load.hpp"

// Palette files, which hold colours and perhaps names. docs/files.md lists the kinds.
namespace tuff {

/// These list extensions, with their dots.
std::vector<std::string> readablePaletteExtensions();
std::vector<std::string> writablePaletteExtensions();

/// Whether a file can only be meant as a palette, and not as a picture or as one of `formats`.
bool isPaletteFile(const FormatRegistry& formats, const Path& path);

/// Goes by content. The `extension` only helps with the kinds that have no signature. Safe on untrusted
/// bytes.
Result<std::vector<PaletteEntry>> parsePalette(ByteView file, std::string_view extension = {});

struct LoadedPalette {
    std::vector<PaletteEntry> entries;
    Warnings warnings;
    /// The model, if the file is one.
    std::optional<LoadedDocument> model;
};
/// Reads a palette file, or the palette of any model that `formats` can read. Errors name the file.
Result<LoadedPalette> loadPalette(const FormatRegistry& formats, const Path& path, Progress& progress);

/// Goes by extension, and replaces the file safely. Returns what the file could not keep.
Result<Warnings> savePalette(const std::vector<PaletteEntry>& entries, const Path& path);

} // namespace tuff
