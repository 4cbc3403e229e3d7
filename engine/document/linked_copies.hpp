#pragma once

#include "tuff/document/document.hpp"

namespace tuff {

/// The layer whose content a layer shows: the source of a linked copy, or else the layer itself.
inline const Layer* ownerOf(const Document& document, const Layer& layer) {
    return layer.asLink() ? document.find(layer.asLink()->source) : &layer;
}

/// The same without a search, from Document::index.
inline const Layer* ownerOf(const std::map<LayerId, const Layer*>& index, const Layer& layer) {
    return layer.asLink() ? index.at(layer.asLink()->source) : &layer;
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
