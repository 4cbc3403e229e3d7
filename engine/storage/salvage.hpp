#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/document.hpp"

namespace tuff {

/// Reads what is intact in a damaged .tuff file. The warnings say what is lost. A layer that lost voxels
/// keeps the rest, and has "(damaged)" after its name. Safe on untrusted bytes.
Result<Document> salvageBytes(ByteView file, Warnings& warnings, Progress& progress);

} // namespace tuff
