#pragma once

#include "engine/document/document.hpp"

namespace tuff {

/// For an operation that replaces layers by `heir`: gives it the properties and the start point of the layers
/// that are gone. Of two properties with one name, its own counts, and then that of the lower layer.
void inheritGameData(const Document& before, Document& after, LayerId heir);

} // namespace tuff
