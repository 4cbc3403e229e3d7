#include "engine/document/placement.hpp"

#include "engine/document/linked_copies.hpp"
#include "engine/document/posing.hpp"
#include "engine/document/world_box.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

struct Placer {
    std::map<LayerId, const Layer*> index;
    std::vector<PlacedVolume> placed;

    /// Whatever a linked group holds counts as put there by the link.
    void place(const GroupContent& group, const Placement& parent, LayerId enclosingLink) {
        forEachShown(group, [&](const Layer& layer) {
            const Layer& owner = *ownerOf(index, layer);
            const LayerId placer = enclosingLink == LayerId::None ? layer.id : enclosingLink;
            const Placement own = parent.of(layer);
            Placement placement = own;
            if (const GroupContent* inner = owner.asGroup()) {
                place(*inner, placement, layer.asLink() ? placer : enclosingLink);
            } else {
                placement.voxelSize = owner.voxelSize;
                placed.push_back({placer, owner.id, owner.asVolume()->volume, placement});
            }
            if (!layer.attached.empty()) {
                place({layer.attached}, own, enclosingLink);
            }
        });
    }
};

/// Far beyond any voxel, and far enough from overflow for sums.
Long3 wholeUnits(Real3 value) {
    return glm::clamp(glm::round(value), -1e17, 1e17);
}

} // namespace

Placement Placement::of(const Layer& layer) const {
    if (!residual && layer.pose.atRest()) {
        return {axes.after(layer.transform.axes),
                origin + axes(Long3(layer.transform.offset) * layer.voxelSize.micrometres), layer.voxelSize};
    }
    const AffineMap all = residual.value_or(AffineMap()).after(asAffine(axes)).after(layerToParent(layer));
    const Long3 step = wholeUnits(all.offset * 1e6);
    Placement child{nearestAxisMap(all.matrix), origin + step, layer.voxelSize};
    const glm::dmat3 rest = all.matrix * asAffine(child.axes.inverse()).matrix;
    const glm::dmat3 departure = rest - glm::dmat3(1);
    if (glm::length(departure[0]) + glm::length(departure[1]) + glm::length(departure[2]) > 1e-9) {
        child.residual = AffineMap{rest, all.offset - Real3(step) / 1e6};
    }
    return child;
}

AffineMap Placement::toWorldMap() const {
    return {residual.value_or(AffineMap()).matrix * asAffine(axes).matrix * voxelSize.metres(),
            toWorld(Real3(0))};
}

Real3 Placement::normalToWorld(Real3 normal) const {
    return glm::normalize(residual ? glm::transpose(glm::inverse(residual->matrix)) * axes(normal)
                                   : axes(normal));
}

GridTransform Placement::toWorldCells() const {
    const Real3 offset = glm::round(Real3(origin) / static_cast<double>(voxelSize.micrometres));
    return {axes, glm::clamp(offset, 1.0 - coordinateLimit, coordinateLimit - 1.0)};
}

std::array<Long3, 2> Placement::cellsCovering(const Box& cells, Length worldVoxelSize) const {
    if (residual) {
        const WorldBox box = WorldBox::of(cells, *this);
        const auto firstAbove = [&](Real3 corner) {
            return box.empty() ? Long3(0) : wholeUnits(glm::ceil(corner / worldVoxelSize.metres() - 0.5));
        };
        return {firstAbove(box.min), firstAbove(box.max)};
    }
    const Long3 a = origin + axes(Long3(cells.min) * voxelSize.micrometres);
    const Long3 b = origin + axes(Long3(cells.max) * voxelSize.micrometres);
    std::array corners{glm::min(a, b), glm::max(a, b)};
    const std::int64_t size = worldVoxelSize.micrometres;
    for (Long3& corner : corners) {
        for (int axis = 0; axis < 3; ++axis) {
            // The first cell whose centre, (cell + 1/2) * size, is not below the corner.
            corner[axis] = -floorDivide(size - 2 * corner[axis], 2 * size);
        }
    }
    return corners;
}

Box Placement::boxCovering(const Box& cells, Length worldVoxelSize) const {
    const auto [low, high] = cellsCovering(cells, worldVoxelSize);
    const auto cell = [](Long3 corner) {
        return Int3(glm::clamp(corner, Long3(-coordinateLimit), Long3(coordinateLimit)));
    };
    return cells.empty() ? Box() : Box{cell(low), cell(high)};
}

std::vector<PlacedVolume> placeVisibleLayers(const Document& document) {
    return placeLayers(document, {document.layers});
}

std::vector<PlacedVolume> placeLayers(const Document& document, const GroupContent& layers,
                                      const Placement& parent) {
    Placer placer{document.index()};
    placer.place(layers, parent, LayerId::None);
    return std::move(placer.placed);
}

Box boundsOf(const Document& document, LayerId id) {
    const Layer* layer = document.find(id);
    const Layer* owner = layer ? ownerOf(document, *layer) : nullptr;
    if (!owner || owner->asVolume()) {
        return owner ? owner->asVolume()->volume.bounds() : Box();
    }
    Box bounds;
    for (const PlacedVolume& placed : placeLayers(document, *owner->asGroup())) {
        bounds = bounds.joined(placed.placement.boxCovering(placed.volume.bounds(), owner->voxelSize));
    }
    return bounds;
}

Placement placementOf(const Document& document, LayerId id) {
    Placement placement;
    for (const Layer* layer : document.pathTo(id)) {
        placement = placement.of(*layer);
        placement.voxelSize = ownerOf(document, *layer)->voxelSize;
    }
    return placement;
}

} // namespace tuff
