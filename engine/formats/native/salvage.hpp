#pragma once

#include "engine/formats/load.hpp"

namespace tuff {

/// Reads what is intact in a damaged .tuff file. The warnings say what is lost. A layer that lost voxels
/// keeps the rest, and has "(damaged)" after its name. Safe on untrusted bytes. Errors name the file.
Result<LoadedDocument> salvageDocument(const FormatRegistry& registry, const Source& source,
                                       Progress& progress);

/// The same for a file on the disk.
Result<LoadedDocument> salvageFile(const FormatRegistry& registry, const Path& path, Progress& progress);

} // namespace tuff
