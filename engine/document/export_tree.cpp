#include "engine/document/export_tree.hpp"

#include "engine/document/flipbook.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/reference.hpp"
#include "engine/document/track_carrying.hpp"

#include <set>

namespace tuff {
namespace {

/// `currentFrame` follows the layer that it names.
void dropReferences(LayerList& layers, int& currentFrame, const std::set<LayerId>& references,
                    const std::set<LayerId>& childless) {
    LayerList kept;
    const int shown = currentFrame;
    for (int i = 0; i < std::ssize(layers); ++i) {
        Layer layer = *layers[i];
        const bool copy = layer.asLink() && childless.contains(layer.asLink()->source);
        if ((copy || references.contains(layer.id)) && layer.children().empty()) {
            currentFrame -= i < shown ? 1 : 0;
            continue;
        }
        if (copy) {
            layer.content = GroupContent{std::exchange(layer.attached, {})};
        }
        layer.attachments.erase(std::string(Reference::attachmentName));
        if (auto* group = std::get_if<GroupContent>(&layer.content)) {
            dropReferences(group->children, group->currentFrame, references, childless);
            keepFrameInRange(*group);
        } else {
            int noFrame = 0;
            dropReferences(layer.attached, noFrame, references, childless);
        }
        kept.emplace_back(std::move(layer));
    }
    layers = std::move(kept);
}

void groupAttached(LayerList& layers, Document& document) {
    for (Shared<Layer>& shared : layers) {
        Layer layer = *shared;
        groupAttached(layer.children(), document);
        if (layer.attached.empty()) {
            shared = Shared(std::move(layer));
            continue;
        }
        Layer group = inGridOf(layer, {.id = document.takeLayerId(),
                                       .name = layer.name,
                                       .content = GroupContent{std::exchange(layer.attached, {})},
                                       .visible = std::exchange(layer.visible, true),
                                       .voxelSize = layer.voxelSize,
                                       .frameMilliseconds = layer.frameMilliseconds});
        layer.transform = {};
        layer.pose = {};
        group.children().emplace(group.children().begin(), std::move(layer));
        shared = Shared(std::move(group));
    }
}

} // namespace

Document withoutReferences(Document document) {
    std::set<LayerId> references;
    std::set<LayerId> childless;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (Reference::of(layer)) {
            references.insert(layer.id);
            childless.insert(layer.children().empty() ? layer.id : LayerId::None);
        }
    });
    if (!references.empty()) {
        const Document before = document;
        int noFrame = 0;
        dropReferences(document.layers, noFrame, references, childless);
        settleClips(before, document);
        settleSelection(document);
    }
    return document;
}

std::size_t countAttached(const Document& document) {
    std::size_t count = 0;
    forEachLayer(document.layers, [&](const Layer& layer) { count += layer.attached.size(); });
    return count;
}

Document withChildrenInGroups(Document document) {
    if (countAttached(document) > 0) {
        groupAttached(document.layers, document);
    }
    return document;
}

} // namespace tuff
