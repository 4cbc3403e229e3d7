#include "engine/document/footprint.hpp"

#include "engine/volume/node_memory.hpp"

namespace tuff {

bool MemoryFootprint::hold(std::uint64_t identity, std::size_t size, int change) {
    const std::int64_t holders = holders_[identity] += change;
    if (holders == 0) {
        holders_.erase(identity);
    }
    const bool firstOrLast = holders == (change > 0 ? 1 : 0);
    bytes_ += firstOrLast ? change * static_cast<std::int64_t>(size) : 0;
    return firstOrLast;
}

void MemoryFootprint::count(const Document& document, int change) {
    count(document.layers, change);
    count(document.attachments, change);
    count(document.selection.cells().root(), change);
    count(document.covered.voxels.root(), change);
    hold(document.palette, 0, change);
}

void MemoryFootprint::count(const LayerList& layers, int change) {
    bytes_ += change * static_cast<std::int64_t>(std::span(layers).size_bytes());
    for (const Shared<Layer>& layer : layers) {
        if (!hold(layer, layer->name.size(), change)) {
            continue;
        }
        count(layer->attachments, change);
        if (const VolumeContent* content = layer->asVolume()) {
            count(content->volume.root(), change);
        }
        count(layer->children(), change);
    }
}

void MemoryFootprint::count(const Attachments& attachments, int change) {
    for (const auto& [name, attachment] : attachments) {
        bytes_ += change * static_cast<std::int64_t>(sizeof attachment + name.size() +
                                                     attachment.values.size() * sizeof(Values::value_type));
        if (attachment.bytes) {
            hold(*attachment.bytes, (*attachment.bytes)->size(), change);
        }
        if (attachment.volume) {
            count(attachment.volume->root(), change);
        }
    }
}

void MemoryFootprint::count(const Node& node, int change) {
    if (!node.isUniform() && hold(node.identity(), ownBytes(node), change) && node.isBranch()) {
        for (int i = 0; i < 8; ++i) {
            count(node.child(i), change);
        }
    }
}

} // namespace tuff
