#include "engine/document/shown_groups.hpp"

#include "engine/document/linked_copies.hpp"

#include <map>

namespace tuff {
namespace {

void visitShownGroups(const std::map<LayerId, const Layer*>& index, const GroupContent& group,
                      const Placement& parent, const VisitShownGroup& visit) {
    forEachShown(group, [&](const Layer& layer) {
        const Layer& owner = *ownerOf(index, layer);
        if (const GroupContent* inner = owner.asGroup()) {
            Placement placement = parent.of(layer);
            placement.voxelSize = owner.voxelSize;
            visit(layer, owner, placement);
            visitShownGroups(index, *inner, parent.of(layer), visit);
        }
        if (!layer.attached.empty()) {
            visitShownGroups(index, {layer.attached}, parent.of(layer), visit);
        }
    });
}

} // namespace

void forEachShownGroup(const Document& document, const VisitShownGroup& visit) {
    visitShownGroups(document.index(), {document.layers}, {}, visit);
}

} // namespace tuff
