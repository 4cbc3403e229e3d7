#include "engine/document/object_motion.hpp"

#include "engine/document/layer_arranging.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/document/marker.hpp"
#include "engine/document/track_carrying.hpp"
#include "engine/document/world_box.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <set>

namespace tuff {
namespace {

/// A layer in groups that stand for its ancestors, which together can hold a shear.
Layer insideItsAncestors(Document& document, LayerId id) {
    const std::vector<const Layer*> path = document.pathTo(id);
    Layer inner = *path.back();
    for (auto outer = path.rbegin() + 1; outer != path.rend(); ++outer) {
        inner = inGridOf(**outer, {.id = document.takeLayerId(),
                                   .name = path.back()->name,
                                   .content = GroupContent{{Shared(inner)}},
                                   .voxelSize = (*outer)->voxelSize});
    }
    return inner;
}

} // namespace

Status checkMovable(const Document& document, LayerId id) {
    const std::vector<const Layer*> path = document.pathTo(id);
    const auto locked = std::ranges::find_if(path, &Layer::locked);
    return checkUnlocked(locked == path.end() ? *path.back() : **locked);
}

Real3 pivotInWorld(const Document& document, LayerId id) {
    return layerToWorld(document,
                        id)(Real3(pivotInUse(document, id)) * (document.find(id)->voxelSize.metres() / 2));
}

Real3 commonPivot(const Document& document, const std::vector<LayerId>& ids) {
    WorldBox pivots;
    for (const LayerId id : ids) {
        pivots.include(pivotInWorld(document, id));
    }
    return pivots.centre();
}

glm::dmat3 ownAxesOf(const Document& document, LayerId id) {
    const glm::dmat3 axes = parentToWorld(document, id).matrix * rotationOf(document.find(id)->pose.rotation);
    return {glm::normalize(axes[0]), glm::normalize(axes[1]), glm::normalize(axes[2])};
}

Fit moveObject(Layer& layer, const AffineMap& parentInWorld, const AffineMap& motion) {
    return setLayerToParent(
        layer, parentInWorld.inverse().after(motion).after(parentInWorld).after(layerToParent(layer)));
}

Result<Fit> moveObject(Document& document, LayerId id, const AffineMap& motion) {
    TUFF_CHECK(checkMovable(document, id));
    if (motion == AffineMap()) {
        return Fit::Exact;
    }
    const Int3 pivot = motion.matrix == glm::dmat3(1) ? document.find(id)->pivot : pivotInUse(document, id);
    const AffineMap parent = parentToWorld(document, id);
    Fit fit = Fit::Exact;
    document.changeLayer(id, [&](Layer& layer) {
        if (pivot != layer.pivot) {
            movePivot(layer, pivot);
        }
        fit = moveObject(layer, parent, motion);
    });
    return fit;
}

std::vector<LayerId> inListOrder(const Document& document, const std::vector<LayerId>& ids) {
    const std::set<LayerId> wanted(ids.begin(), ids.end());
    std::vector<LayerId> ordered;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (wanted.contains(layer.id)) {
            ordered.push_back(layer.id);
        }
    });
    return ordered;
}

Document documentOfObjects(Document document, const std::vector<LayerId>& ids) {
    Layer all{.id = document.takeLayerId(), .content = GroupContent()};
    const Document source = document;
    const std::vector<LayerId> originals = inListOrder(document, outermostOf(document, ids));
    for (const LayerId id : originals) {
        Layer layer = *document.find(id);
        if (setLayerToParent(layer, layerToWorld(document, id)) == Fit::Sheared) {
            layer = insideItsAncestors(document, id);
        }
        all.children().emplace_back(std::move(layer));
    }
    // Removing the originals hands their voxels to those of the copies that link to them.
    const Layer old{.id = document.takeLayerId(), .content = GroupContent{document.layers}};
    document.layers = copyOfLayer(document, all).children();
    document.layers.emplace_back(old);
    removeLayer(document, old.id);
    Document copies{
        .layers = document.layers, .palette = document.palette, .nextLayerId = document.nextLayerId};
    std::vector<LayerCopy> pairs;
    for (std::size_t i = 0; i < originals.size(); ++i) {
        // A sheared copy is wrapped in groups, which its keys are not for.
        if (all.children()[i]->id == originals[i]) {
            pairs.push_back({originals[i], copies.layers[i]->id});
        }
    }
    copyTracks(copies, source, pairs);
    return copies;
}

Layer linkedCopyOf(Document& document, const Layer& layer) {
    if (isHelper(layer)) {
        return copyOfLayer(document, layer);
    }
    Layer link = layer;
    link.content = layer.asLink() ? *layer.asLink() : LinkContent{layer.id};
    link.id = document.takeLayerId();
    link.attachments.clear();
    for (Shared<Layer>& child : link.attached) {
        child = Shared(linkedCopyOf(document, *child));
    }
    return link;
}

} // namespace tuff
