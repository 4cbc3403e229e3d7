#pragma once

#include "engine/document/layer.hpp"

// A tile is a layer that is meant to be laid edge to edge with others.
namespace tuff {

inline constexpr const char* tileAttachment = "tile";

/// The cells that a tile takes up in its own grid, whether or not they are solid. Nothing for another layer.
inline std::optional<Box> tileBoxOf(const Layer& layer) {
    const auto found = layer.attachments.find(tileAttachment);
    const Int3* size =
        found == layer.attachments.end() ? nullptr : findValue<Int3>(found->second.values, "size");
    return size && !Box{Int3(0), *size}.empty() ? std::optional(Box{Int3(0), *size}) : std::nullopt;
}

/// `box` starts at the origin. A new tile, or one of another size, gets its pivot under its middle.
inline void markAsTile(Layer& layer, const Box& box) {
    if (tileBoxOf(layer) != box) {
        layer.attachments[tileAttachment] = {1, {{"size", box.size()}}};
        layer.pivot = box.size() * Int3(1, 0, 1);
    }
}

} // namespace tuff
