#include "engine/document/marker.hpp"

#include "engine/document/reference.hpp"
#include "engine/document/shown_groups.hpp"

namespace tuff {

bool isHelper(const Layer& layer) {
    return isMarker(layer) || Reference::of(layer).has_value();
}

std::vector<MarkerInWorld> shownMarkers(const Document& document) {
    std::vector<MarkerInWorld> found;
    forEachShownGroup(document, [&](const Layer& layer, const Layer& owner, const Placement& placement) {
        if (isMarker(owner)) {
            found.push_back({layer.id, placement, placement.toWorld(Real3(owner.pivot) / 2.0)});
        }
    });
    return found;
}

} // namespace tuff
