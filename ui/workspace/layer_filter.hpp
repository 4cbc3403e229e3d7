#pragma once

#include "engine/document/placement.hpp"

#include <vector>

namespace tuff {

/// Which of a document's visible layers the views show.
struct LayerFilter {
    LayerId active = LayerId::None;
    /// Only the active layer shows.
    bool solo = false;

    /// The volumes that pass the filter, top first and not yet clipped. The document is already posed.
    std::vector<PlacedVolume> volumes(const Document& document) const;
    /// The layer in whose grid the selection is shown.
    LayerId selectedLayer(const Document& document) const;

    bool operator==(const LayerFilter&) const = default;
};

} // namespace tuff
