#pragma once

#include "engine/document/placement.hpp"

#include <string_view>
#include <vector>

// A marker names a place for a game, such as a spawn point or a socket on a hand. It is an empty group with
// an attachment. It stands at its pivot, and faces its own +Z.

namespace tuff {

inline constexpr std::string_view markerAttachment = "marker";

/// The cells that stand for a marker where an object needs a size.
inline constexpr Box markerBox{{-1, 0, -1}, {1, 2, 1}};

inline bool isMarker(const Layer& layer) {
    return layer.asGroup() != nullptr && layer.attachments.contains(markerAttachment);
}

/// Whether a layer is a marker or a reference picture, which have a place but no voxels.
bool isHelper(const Layer& layer);

/// Which of the two it is, for a message.
inline std::string_view helperKindOf(const Layer& layer) {
    return isMarker(layer) ? "a marker" : "a reference picture";
}

/// One visible appearance of a marker.
struct MarkerInWorld {
    LayerId layer = LayerId::None;
    Placement placement;
    /// In metres.
    Real3 point{0};

    Real3 facing() const { return glm::normalize(placement.toWorldMap().matrix[2]); }
};

/// The markers that show, top first.
std::vector<MarkerInWorld> shownMarkers(const Document& document);

} // namespace tuff
