#pragma once

#include "engine/formats/load.hpp"

namespace tuff {

/// As `parseDocument`, for a damaged .tuff file: see `salvageBytes`.
Result<LoadedDocument> salvageDocument(const FormatRegistry& registry, const Source& source,
                                       Progress& progress);

/// The same for a file on the disk.
Result<LoadedDocument> salvageFile(const FormatRegistry& registry, const Path& path, Progress& progress);

} // namespace tuff
