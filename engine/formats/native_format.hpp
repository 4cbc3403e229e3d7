#pragma once

#include "engine/formats/load.hpp"

namespace tuff {

/// Reads a damaged .tuff file as `parseDocument` reads a whole one. See `salvageBytes`.
Result<LoadedDocument> salvageDocument(const FormatRegistry& registry, const Source& source,
                                       Progress& progress);

/// Salvages a file on the disk.
Result<LoadedDocument> salvageFile(const FormatRegistry& registry, const Path& path, Progress& progress);

} // namespace tuff
