#include "engine/document/object_bounds.hpp"

#include "engine/document/marker.hpp"
#include "engine/document/reference.hpp"

#include <glm/geometric.hpp>

#include <utility>

namespace tuff {
namespace {

/// The largest dot product of a direction with any point of a box.
double reachOf(const Box& box, Real3 direction) {
    return glm::dot(glm::mix(Real3(box.min), Real3(box.max), glm::greaterThan(direction, Real3(0))),
                    direction);
}

/// Raises `best` to the reach of a node's voxels, by branch and bound.
void findReach(const Node& node, NodePlace place, Real3 direction, double& best) {
    const double most =
        node.isAir() ? -HUGE_VAL : reachOf(node.bounds(place.level).moved(place.origin), direction);
    if (most <= best) {
        return;
    }
    if (node.isUniform()) {
        best = most;
    } else if (node.isChunk()) {
        forEachCell(node.bounds(0), [&](Int3 cell) {
            if (const double reach = reachOf(Box::spanning(cell, cell).moved(place.origin), direction);
                reach > best && node.at(cellIndex(cell)).solid()) {
                best = reach;
            }
        });
    } else {
        const int farthest = childAtCorner(Int3(glm::greaterThan(direction, Real3(0))));
        for (int i = 0; i < 8; ++i) {
            findReach(node.child(i ^ farthest), place.child(i ^ farthest), direction, best);
        }
    }
}

WorldBox tightBoundsOf(const PlacedVolume& placed) {
    if (!placed.placement.residual || placed.volume.empty()) {
        return WorldBox::of(placed.volume.bounds(), placed.placement);
    }
    const AffineMap toWorld = placed.placement.toWorldMap();
    const auto reach = [&](Real3 direction) {
        double best = -HUGE_VAL;
        findReach(placed.volume.root(), NodePlace::ofRoot(placed.volume.level()), direction, best);
        return best;
    };
    WorldBox box{toWorld.offset, toWorld.offset};
    for (int axis = 0; axis < 3; ++axis) {
        const Real3 row = glm::transpose(toWorld.matrix)[axis];
        box.min[axis] -= reach(-row);
        box.max[axis] += reach(row);
    }
    return box;
}

} // namespace

double reachAlong(const std::vector<PlacedVolume>& volumes, Real3 direction) {
    double farthest = -HUGE_VAL;
    for (const PlacedVolume& placed : volumes) {
        const AffineMap toWorld = placed.placement.toWorldMap();
        const double offset = glm::dot(toWorld.offset, direction);
        double best = farthest - offset;
        findReach(placed.volume.root(), NodePlace::ofRoot(placed.volume.level()), direction * toWorld.matrix,
                  best);
        farthest = std::max(farthest, best + offset);
    }
    return farthest;
}

Box objectBox(const Document& document, LayerId id) {
    const Layer* layer = document.find(id);
    if (layer && isMarker(*layer) && layer->children().empty()) {
        return markerBox;
    }
    const std::optional<Reference> reference = layer ? Reference::of(*layer) : std::nullopt;
    return reference ? reference->box() : boundsOf(document, id);
}

std::vector<PlacedVolume> placeObject(const Document& document, LayerId id) {
    const std::vector<const Layer*> path = document.pathTo(id);
    if (path.empty()) {
        return {};
    }
    Layer shown = *path.back();
    shown.visible = true;
    return placeLayers(document, {{Shared(std::move(shown))}},
                       path.size() > 1 ? placementOf(document, path[path.size() - 2]->id) : Placement());
}

WorldBox tightBoundsOf(const std::vector<PlacedVolume>& volumes) {
    WorldBox all;
    for (const PlacedVolume& placed : volumes) {
        all = all.joined(tightBoundsOf(placed));
    }
    return all;
}

WorldBox objectBounds(const Document& document, LayerId id) {
    const Layer* layer = document.find(id);
    return layer && (Reference::of(*layer) || (isMarker(*layer) && layer->children().empty()))
               ? WorldBox::of(objectBox(document, id), placementOf(document, id))
               : tightBoundsOf(placeObject(document, id));
}

} // namespace tuff
