#include "ui/tools/objects/object_picking.hpp"

#include "engine/animation/skeleton.hpp"
#include "engine/document/marker.hpp"
#include "engine/document/reference_placement.hpp"
#include "ui/workspace/open_document.hpp"

#include <algorithm>
#include <map>

namespace tuff {
namespace {

bool isPickable(const Document& document, LayerId id) {
    return std::ranges::none_of(document.pathTo(id),
                                [](const Layer* layer) { return layer->locked || !layer->visible; });
}

std::optional<ObjectHit> hitReference(const Document& document, const Ray& ray) {
    std::optional<ObjectHit> nearest;
    double least = HUGE_VAL;
    for (const auto& [layer, reference, grid] : shownReferences(document)) {
        const Ray inGrid{grid.toGrid(ray.origin), grid.directionToGrid(ray.direction)};
        const double distance = -inGrid.origin.z / inGrid.direction.z;
        if (const Real2 at(inGrid.at(distance)); distance > 0 && distance < least &&
                                                 isPickable(document, layer) &&
                                                 at == glm::clamp(at, Real2(0), Real2(reference.size))) {
            least = distance;
            nearest = {layer, ray.at(distance)};
        }
    }
    return nearest;
}

/// Markers are drawn over the voxels, so they are found in the picture.
std::optional<ObjectHit> hitMarker(const Document& document, const View& view, Real2 point) {
    std::optional<ObjectHit> nearest;
    double least = 9;
    for (const MarkerInWorld& marker : shownMarkers(document)) {
        const double distance = glm::distance(view.project(marker.point).value_or(Real2(HUGE_VAL)), point);
        if (distance < least && isPickable(document, marker.layer)) {
            least = distance;
            nearest = {marker.layer, marker.point};
        }
    }
    return nearest;
}

struct PictureBounds {
    Real2 low{HUGE_VAL};
    Real2 high{-HUGE_VAL};

    double area() const { return std::max(high.x - low.x, 0.0) * std::max(high.y - low.y, 0.0); }
};

} // namespace

std::optional<ObjectHit> hitObject(const Document& document, const Picker& picker, Real2 point) {
    if (const std::optional<ObjectHit> marker = hitMarker(document, picker.view, point)) {
        return marker;
    }
    if (const std::optional<Pick> voxel = picker.pickVoxel(point)) {
        return isPickable(document, voxel->layer) ? std::optional(ObjectHit{voxel->layer, voxel->point})
                                                  : std::nullopt;
    }
    return hitReference(document, picker.view.rayAt(point, picker.view.groundReach()));
}

std::optional<ObjectHit> hitJoint(const OpenDocument& open, const View& view, Real2 point) {
    std::optional<ObjectHit> nearest;
    double least = 7;
    for (const ShownJoint& joint : open.joints()) {
        // Of joints that lie behind each other, the nearest wins.
        const double distance = glm::distance(view.project(joint.point).value_or(Real2(HUGE_VAL)), point) +
                                0.01 * view.depthOf(joint.point) / view.distance;
        if (distance < least && isPickable(open.currentPosed(), joint.layer)) {
            least = distance;
            nearest = {joint.layer, joint.point, true};
        }
    }
    return nearest;
}

std::optional<ObjectHit> hitJointOrObject(const OpenDocument& open, const Picker& picker, Real2 point,
                                          bool joints) {
    const std::optional<ObjectHit> joint = joints ? hitJoint(open, picker.view, point) : std::nullopt;
    return joint ? joint : hitObject(open.currentPosed(), picker, point);
}

LayerId objectHolding(const OpenDocument& open, LayerId layer, const std::vector<LayerId>& chosen,
                      bool enter) {
    const auto isChosen = [&](const Layer& any) { return std::ranges::count(chosen, any.id) > 0; };
    const std::optional<CharacterRig> rig = rigAround(open.currentPosed(), layer);
    bool inParts = open.animating();
    for (const Layer* around : open.currentPosed().pathTo(layer)) {
        bool entered = inParts || (enter && isChosen(*around));
        if (!entered && around->asGroup() && !isChosen(*around)) {
            forEachLayer(around->children(),
                         [&](const Layer& inner) { entered = entered || isChosen(inner); });
        }
        // A frame that moved alone would make its flipbook jump.
        if (around->isFlipbook() || (around->asGroup() && !entered)) {
            return around->id;
        }
        inParts = inParts || (rig && rig->root == around->id);
    }
    return layer;
}

std::vector<LayerId> objectsWithin(const OpenDocument& open, const Picker& picker, Real2 from, Real2 to,
                                   const std::vector<LayerId>& chosen) {
    // As far out as a corner behind the eye counts.
    constexpr double offScreen = 1e9;
    std::map<LayerId, PictureBounds> seen;
    for (const PlacedVolume& placed : picker.volumes) {
        if (!placed.volume.empty() && isPickable(open.currentPosed(), placed.layer)) {
            PictureBounds& bounds = seen[objectHolding(open, placed.layer, chosen)];
            for (const Real3& corner : cornersInWorld(placed.volume.bounds(), placed.placement)) {
                const Real2 point = picker.view.project(corner).value_or(Real2(offScreen));
                bounds = {glm::min(bounds.low, point), glm::max(bounds.high, point)};
            }
        }
    }
    std::vector<LayerId> within;
    for (const auto& [id, bounds] : seen) {
        const PictureBounds inside{glm::max(bounds.low, glm::min(from, to)),
                                   glm::min(bounds.high, glm::max(from, to))};
        if (inside.area() > bounds.area() / 2) {
            within.push_back(id);
        }
    }
    return within;
}

} // namespace tuff
