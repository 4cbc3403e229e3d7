#include "engine/operations/builtin/inheritance.hpp"

#include "engine/document/extras.hpp"
#include "engine/document/marker.hpp"
#include "engine/generate/play/start_point.hpp"

#include <algorithm>

namespace tuff {
namespace {

/// Only a layer that shows voxels can hold it, so in a group it goes to the largest.
void inheritStart(const StartPoint& start, const Placement& from, Document& after, LayerId heir) {
    std::vector<PlacedVolume> volumes = placeLayers(after, {{Shared(*after.find(heir))}});
    std::erase_if(volumes, [](const PlacedVolume& placed) { return placed.layer != placed.owner; });
    const auto largest = std::ranges::max_element(
        volumes, {}, [](const PlacedVolume& placed) { return placed.volume.solidCount(); });
    if (largest != volumes.end()) {
        start.moved(placementOf(after, largest->layer).toWorldMap().inverse().after(from.toWorldMap()))
            .placeIn(after, largest->layer);
    }
}

} // namespace

void inheritGameData(const Document& before, Document& after, LayerId heir) {
    const Document made = after;
    const std::map<LayerId, const Layer*> remaining = made.index();
    Values inherited;
    forEachLayer(before.layers, [&](const Layer& old) {
        // Markers and hidden layers live on as copies.
        if ((remaining.contains(old.id) && old.id != heir) || isHelper(old) || !old.visible) {
            return;
        }
        Values extras = extrasOf(old);
        extras.merge(inherited);
        inherited = extras;
        if (const std::optional<StartPoint> start = StartPoint::of(old); start && !WorldStart::of(after)) {
            inheritStart(*start, placementOf(before, old.id), after, heir);
        }
    });
    if (!inherited.empty()) {
        after.changeLayer(heir, [&](Layer& layer) {
            Values extras = extrasOf(layer);
            extras.merge(inherited);
            setExtras(layer, extras);
        });
    }
}

} // namespace tuff
