#pragma once

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/document/layer_arranging.hpp"

// Minecraft's entities stay with their layer, so whatever takes only its voxels must say that it leaves them.
namespace tuff {

/// The value of a layer's `minecraftAttachment` that says how many it has.
inline constexpr const char* entityCountKey = "entities";

inline std::uint64_t entitiesOf(const Layer& layer) {
    const auto found = layer.attachments.find(minecraftAttachment);
    const auto* count = found == layer.attachments.end()
                            ? nullptr
                            : findValue<std::int64_t>(found->second.values, entityCountKey);
    return count ? std::clamp<std::int64_t>(*count, 0, INT32_MAX) : 0;
}

inline std::uint64_t entitiesIn(const LayerList& layers) {
    std::uint64_t count = 0;
    forEachLayer(layers, [&](const Layer& layer) { count += entitiesOf(layer); });
    return count;
}

inline void warnOfLostEntities(std::uint64_t count, Warnings& warnings) {
    if (count > 0) {
        warnings.push_back(fmt::format(
            "left out {} of Minecraft's entities, which stay only with their own layer", groupDigits(count)));
    }
}

} // namespace tuff
