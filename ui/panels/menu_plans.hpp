#pragma once

#include "engine/core/text.hpp"
#include "ui/workspace/command.hpp"

namespace tuff {

// Menus that the panels and the menu bar both offer.
inline constexpr const char* layerMenu =
    "layer.add layer.duplicate layer.link layer.delete - layer.group layer.ungroup layer.merge "
    "layer.flipbook - layer.up "
    "layer.down - "
    "layer.hide layer.lock layer.solo - layer.rename layer.pivot layer.properties - "
    "layer.marker layer.game-properties - layer.reference layer.reference-opacity - generate.again sprite.*";
inline constexpr const char* paletteMenu = "palette.edit palette.ramp palette.sort - palette.extract "
                                           "palette.reduce palette.replace colour.swap - palette.load "
                                           "palette.save - palette.blocks - palettes.*";

/// `items` are command names with spaces between them. "tool.*" is all that start so, and "-" is a separator,
/// which gives null.
inline std::vector<const Command*> commandsIn(const Commands& commands, std::string_view items) {
    std::vector<const Command*> found;
    for (const std::string_view item : splitText(items, " ")) {
        if (item == "-") {
            found.push_back(nullptr);
        }
        for (const Command& command : commands) {
            if (command.name == item ||
                (item.ends_with('*') && command.name.starts_with(item.substr(0, item.size() - 1)))) {
                found.push_back(&command);
            }
        }
    }
    return found;
}

} // namespace tuff
