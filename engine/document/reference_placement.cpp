#include "engine/document/reference_placement.hpp"

#include "engine/document/shown_groups.hpp"

#include <map>

namespace tuff {

WorldBox ReferenceInWorld::bounds() const {
    WorldBox box;
    for (int corner = 0; corner < 4; ++corner) {
        box.include(placement.toWorld(Real3(reference.size * glm::ivec2(corner % 2, corner / 2), 0)));
    }
    return box;
}

std::vector<ReferenceInWorld> shownReferences(const Document& document) {
    std::vector<ReferenceInWorld> found;
    forEachShownGroup(document, [&](const Layer& layer, const Layer& owner, const Placement& placement) {
        if (const std::optional<Reference> reference = Reference::of(owner)) {
            found.push_back({layer.id, *reference, placement});
        }
    });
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
