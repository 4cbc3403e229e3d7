#include "ui/modes/text/text_spot.hpp"

#include "engine/document/flatten.hpp"
#include "engine/document/layer_tree.hpp"

#include <algorithm>

namespace tuff {
namespace {

/// Text in the world's grid would not lie flat on such a layer, or not stay on it.
bool needsTextAsChild(const Document& document, LayerId id, const Placement& world) {
    const Placement own = placementOf(document, id);
    return own.voxelSize != world.voxelSize || own.origin % world.voxelSize.micrometres != Long3(0) ||
           std::ranges::any_of(document.pathTo(id), [](const Layer* layer) { return !layer->pose.atRest(); });
}

/// The layer to hold text on one that was picked. A flipbook would take it for a frame.
LayerId holderOfText(const Document& document, const Pick& pick, const Placement& world) {
    const Layer* layer = document.find(pick.layer);
    return layer && !layer->isFlipbook() && needsTextAsChild(document, pick.layer, world) ? pick.layer
                                                                                          : LayerId::None;
}

} // namespace

std::optional<TextSpot> TextSpot::under(Picker picker, Real2 position, const Document& document) {
    picker.plane.reset();
    picker.grid = {.voxelSize = finestVoxelSize(placeVisibleLayers(document))};
    std::optional<Pick> pick = picker.pick(position);
    const LayerId parent = pick ? holderOfText(document, *pick, picker.grid) : LayerId::None;
    if (parent != LayerId::None) {
        picker.grid = placementOf(document, parent);
        pick = picker.pickVoxel(position);
    }
    if (!pick) {
        return std::nullopt;
    }
    TextSpot spot{parent, picker.grid.toGrid(pick->point), pick->normal};
    const int axis = mainAxis(pick->normal);
    spot.point[axis] = std::max(pick->cell[axis], pick->front()[axis]);
    spot.onGround = !pick->voxel.solid();

    // The camera's right is level also when it looks straight down.
    const AxisMap& toWorld = picker.grid.axes;
    const Real3 right = toWorld(picker.grid.directionToGrid(picker.view.axes[0]));
    const Int3 front = std::abs(right.x) >= std::abs(right.z) ? Int3(0, 0, right.x < 0 ? -1 : 1)
                                                              : Int3(right.z < 0 ? 1 : -1, 0, 0);
    spot.towardsViewer = toWorld.inverse()(front);
    const int upwards = toWorld(pick->normal).y;
    spot.turns = ((front.z < 0 ? 2 : front.x) * upwards) & 3;
    spot.isTop = upwards > 0;
    spot.up = upwards == 0 ? toWorld.inverse()(Int3(0, 1, 0)) : Int3(0);
    return spot;
}

Values TextSpot::arguments(int depth, int height, bool standing) const {
    Values place;
    if (onGround || (standing && isTop)) {
        place = {{"at", vectorValue(point)}, {"facing", towardsViewer}};
    } else {
        // The pivot lies half way through the letters, and their backs touch the face.
        place = {{"at", vectorValue(point + Real3(normal) * (depth / 2.0) - Real3(up) * (height / 2.0))},
                 {"facing", normal},
                 {"turns", std::int64_t{turns}}};
    }
    if (parent != LayerId::None) {
        place["parent"] = layerNumber(parent);
    }
    return place;
}

} // namespace tuff
