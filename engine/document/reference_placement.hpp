#pragma once

#include "engine/document/reference.hpp"
#include "engine/document/world_box.hpp"

#include <vector>

namespace tuff {

/// One visible appearance of a reference picture.
struct ReferenceInWorld {
    LayerId layer = LayerId::None;
    Reference reference;
    Placement placement;

    /// The box around the picture itself, which has no thickness.
    WorldBox bounds() const;
};

/// The reference pictures that show, top first.
std::vector<ReferenceInWorld> shownReferences(const Document& document);
/// The box around all of those.
WorldBox boundsOfReferences(const Document& document);

} // namespace tuff
