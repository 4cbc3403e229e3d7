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
/// allows. Returns the layer that further copies can link to. That is `link` itself, unless it has children
/// and shows a group: then the group goes in among them, with the id of `source`, which must be free.
LayerId takeContent(Layer& link, const Layer& source);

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
