#include "engine/document/placement.hpp"

#include "engine/document/linked_copies.hpp"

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
            Placement placement = parent.of(layer);
            if (const GroupContent* inner = owner.asGroup()) {
                place(*inner, placement, layer.asLink() ? placer : enclosingLink);
            } else {
                placement.voxelSize = owner.voxelSize;
                placed.push_back({placer, owner.id, owner.asVolume()->volume, placement});
            }
        });
    }
};

} // namespace

GridTransform Placement::toWorldCells() const {
    const Real3 offset = glm::round(Real3(origin) / static_cast<double>(voxelSize.micrometres));
    return {axes, glm::clamp(offset, 1.0 - coordinateLimit, coordinateLimit - 1.0)};
}

std::array<Long3, 2> Placement::cellsCovering(const Box& cells, Length worldVoxelSize) const {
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

std::vector<PlacedVolume> placeLayers(const Document& document, const GroupContent& layers) {
    Placer placer{document.index()};
    placer.place(layers, Placement(), LayerId::None);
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
