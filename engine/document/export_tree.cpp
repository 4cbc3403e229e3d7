#include "engine/document/export_tree.hpp"

#include "engine/document/flipbook.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/marker.hpp"
#include "engine/document/reference.hpp"
#include "engine/document/track_carrying.hpp"

#include <set>

namespace tuff {
namespace {

/// `currentFrame` follows the layer that it names.
void dropHelpers(LayerList& layers, int& currentFrame, const std::set<LayerId>& helpers,
                 const std::set<LayerId>& childless, std::string_view attachment) {
    LayerList kept;
    const int shown = currentFrame;
    for (int i = 0; i < std::ssize(layers); ++i) {
        Layer layer = *layers[i];
        const bool copy = layer.asLink() && childless.contains(layer.asLink()->source);
        if ((copy || helpers.contains(layer.id)) && layer.children().empty()) {
            currentFrame -= i < shown ? 1 : 0;
            continue;
        }
        if (copy) {
            layer.content = GroupContent{std::exchange(layer.attached, {})};
        }
        layer.attachments.erase(std::string(attachment));
        if (auto* group = std::get_if<GroupContent>(&layer.content)) {
            dropHelpers(group->children, group->currentFrame, helpers, childless, attachment);
            keepFrameInRange(*group);
        } else {
            int noFrame = 0;
            dropHelpers(layer.attached, noFrame, helpers, childless, attachment);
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

Document withoutHelpers(Document document, std::string_view attachment) {
    std::set<LayerId> helpers;
    std::set<LayerId> childless;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (isHelper(layer) && layer.attachments.contains(attachment)) {
            helpers.insert(layer.id);
            childless.insert(layer.children().empty() ? layer.id : LayerId::None);
        }
    });
    if (!helpers.empty()) {
        const Document before = document;
        int noFrame = 0;
        dropHelpers(document.layers, noFrame, helpers, childless, attachment);
        settleClips(before, document);
        settleSelection(document);
    }
    return document;
}

} // namespace

Document withoutReferences(Document document) {
    return withoutHelpers(std::move(document), Reference::attachmentName);
}

Document withoutMarkers(Document document) {
    return withoutHelpers(std::move(document), markerAttachment);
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
