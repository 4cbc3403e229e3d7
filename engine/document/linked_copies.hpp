#pragma once

#include "engine/document/document.hpp"

namespace tuff {

/// The layer whose content a layer shows: the source of a linked copy, or else the layer itself.
inline const Layer* ownerOf(const Document& document, const Layer& layer) {
    return layer.asLink() ? document.find(layer.asLink()->source) : &layer;
}

/// Finds that layer without a search, in the result of Document::index.
inline const Layer* ownerOf(const std::map<LayerId, const Layer*>& index, const Layer& layer) {
    return layer.asLink() ? index.at(layer.asLink()->source) : &layer;
}

/// Gives a linked copy what it shows as its own, at the same size, and as near to its place as that size
/// allows.
inline void takeContent(Layer& link, const Layer& source) {
    link.content = source.content;
    if (source.asVolume()) {
        const double scale =
            std::exchange(link.voxelSize, source.voxelSize).metres() / source.voxelSize.metres();
        link.transform.offset = glm::clamp(glm::round(Real3(link.transform.offset) * scale),
                                           Real3(1 - coordinateLimit), Real3(coordinateLimit - 1));
    }
}

/// The linked copies of a layer, top first.
inline std::vector<LayerId> linksTo(const Document& document, LayerId source) {
    std::vector<LayerId> links;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (layer.asLink() && layer.asLink()->source == source) {
            links.push_back(layer.id);
        }
    });
    return links;
}

} // namespace tuff
