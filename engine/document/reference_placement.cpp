#include "engine/document/reference_placement.hpp"

#include "engine/document/linked_copies.hpp"

#include <map>

namespace tuff {
namespace {

void collectReferences(const std::map<LayerId, const Layer*>& index, const GroupContent& group,
                       const Placement& parent, std::vector<ReferenceInWorld>& found) {
    forEachShown(group, [&](const Layer& layer) {
        const Layer& owner = *ownerOf(index, layer);
        if (const std::optional<Reference> reference = Reference::of(owner)) {
            Placement placement = parent.of(layer);
            placement.voxelSize = owner.voxelSize;
            found.push_back({layer.id, *reference, placement});
        }
        if (const GroupContent* inner = owner.asGroup()) {
            collectReferences(index, *inner, parent.of(layer), found);
        }
        if (!layer.attached.empty()) {
            collectReferences(index, {layer.attached}, parent.of(layer), found);
        }
    });
}

} // namespace

WorldBox ReferenceInWorld::bounds() const {
    WorldBox box;
    for (int corner = 0; corner < 4; ++corner) {
        box.include(placement.toWorld(Real3(reference.size * glm::ivec2(corner % 2, corner / 2), 0)));
    }
    return box;
}

std::vector<ReferenceInWorld> shownReferences(const Document& document) {
    std::vector<ReferenceInWorld> found;
    collectReferences(document.index(), {document.layers}, {}, found);
    return found;
}

WorldBox boundsOfReferences(const Document& document) {
    WorldBox all;
    for (const ReferenceInWorld& shown : shownReferences(document)) {
        all = all.joined(shown.bounds());
    }
    return all;
}

} // namespace tuff
