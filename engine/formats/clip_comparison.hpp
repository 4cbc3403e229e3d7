#pragma once

#include "engine/document/document.hpp"

namespace tuff {

/// Whether a document that was read back has the clips of the one that was written, and they show its volumes
/// in the same places at their keys. The two may differ in their layers' ids and grids.
bool playsTheSameClips(const Document& written, const Document& readBack);

} // namespace tuff
