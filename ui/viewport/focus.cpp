#include "ui/viewport/focus.hpp"

#include "engine/document/flipbook.hpp"
#include "engine/volume/fill.hpp"

#include <set>

namespace tuff {

Box Focus::cellsOnShow(const Placement& grid) const {
    if (!clips()) {
        return Box::everything();
    }
    const Real3 direction = unitStep(axis);
    const int own = mainAxis(grid.directionToGrid(direction));
    const auto boundary = [&](double steps) {
        const double cells = grid.toGrid(direction * (steps * step.metres()))[own];
        // The nudge settles a plane through cell centres the same way whatever the rounding.
        return static_cast<int>(
            std::clamp<double>(std::round(cells - 1e-6), -coordinateLimit, coordinateLimit));
    };
    constexpr double endless = 1e18;
    const bool slice = clipping == Clipping::Slice;
    const int low = boundary(slice || reversed ? position : -endless);
    const int high = boundary(slice || !reversed ? position + 1 : endless);
    return Box::everything().slab(own, std::min(low, high), std::max(low, high));
}

std::vector<PlacedVolume> Focus::volumes(const Document& document, LayerId active) const {
    Document playing = document;
    if (const std::optional<std::int64_t> time = playhead) {
        showFrames(playing,
                   [now = *time](const GroupContent& flipbook) { return frameAt(flipbook, now).frame; });
        const Layer* flipbook = flipbookAround(document, active);
        active = flipbook ? flipbook->id : active;
    }
    std::vector<PlacedVolume> placed = placeVisibleLayers(playing);
    if (const Layer* layer = solo ? document.find(active) : nullptr) {
        std::set<LayerId> kept{active};
        if (const GroupContent* group = layer->asGroup()) {
            forEachLayer(group->children, [&](const Layer& inner) { kept.insert(inner.id); });
        }
        std::erase_if(placed, [&](const PlacedVolume& volume) { return !kept.contains(volume.layer); });
    }
    return placed;
}

std::map<LayerId, MeshSource> Focus::derivedVolumes(const Document& document, LayerId active) const {
    std::map<LayerId, MeshSource> derived;
    if (!document.selection.empty()) {
        const Placement grid = placementOf(document, active);
        derived[selectionId] = {cropped(document.selection.cells(), cellsOnShow(grid)), grid.voxelSize};
    }
    const std::vector<PlacedVolume> placed =
        clips() ? volumes(document, active) : std::vector<PlacedVolume>();
    for (std::size_t i = 0; i < placed.size(); ++i) {
        derived[clippedId(i)] = {cropped(placed[i].volume, cellsOnShow(placed[i].placement)),
                                 placed[i].placement.voxelSize};
    }
    return derived;
}

} // namespace tuff
