#include "ui/workspace/layer_filter.hpp"

#include "engine/document/flipbook.hpp"

#include <algorithm>
#include <set>

namespace tuff {

std::vector<PlacedVolume> LayerFilter::volumes(const Document& document) const {
    std::vector<PlacedVolume> placed = placeVisibleLayers(document);
    if (const Layer* layer = solo ? document.find(active) : nullptr) {
        std::set<LayerId> kept{active};
        forEachLayer(layer->children(), [&](const Layer& inner) { kept.insert(inner.id); });
        std::erase_if(placed, [&](const PlacedVolume& volume) { return !kept.contains(volume.layer); });
    }
    return placed;
}

LayerId LayerFilter::selectedLayer(const Document& document) const {
    return document.selectionIn(active).empty() ? shownSelectionLayer(document) : active;
}

} // namespace tuff
