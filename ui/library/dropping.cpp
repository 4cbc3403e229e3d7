#include "ui/library/dropping.hpp"

#include "engine/document/flatten.hpp"

namespace tuff {

const Viewport* viewUnder(const ViewLayout& views, Real2 point) {
    const Viewport& nearest = views.at(point);
    const ScreenRect& area = nearest.area;
    return point == glm::clamp(point, area.corner, area.corner + area.size) ? &nearest : nullptr;
}

std::optional<LandingSpot> landingUnder(const Viewport& viewport, Real2 point) {
    Picker picker = viewport.picker();
    // The answers are then along the world's axes, however the active layer lies.
    picker.grid = {.voxelSize = picker.grid.voxelSize};
    picker.plane.reset();
    const std::optional<Pick> pick = picker.pick(point - viewport.area.corner);
    if (!pick) {
        return std::nullopt;
    }
    // A level view picks an upright plane in place of the ground.
    return pick->voxel.solid() ? LandingSpot{pick->point, pick->normal}
                               : LandingSpot{pick->point * Real3(1, 0, 1)};
}

Values argumentsToLand(const Document& document, const std::optional<LandingSpot>& landing) {
    if (!landing) {
        return {};
    }
    return {{"at", vectorValue(landing->point / finestVoxelSize(placeVisibleLayers(document)).metres())},
            {"normal", landing->normal}};
}

} // namespace tuff
