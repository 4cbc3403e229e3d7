#pragma once

#include "engine/document/layer_tree.hpp"

#include <string>

namespace tuff {

/// The name itself if no layer has it, and otherwise that of a copy.
inline std::string freeLayerName(const Document& document, const std::string& name) {
    bool taken = false;
    forEachLayer(document.layers, [&](const Layer& layer) { taken = taken || layer.name == name; });
    return taken ? nameOfCopy(document, name) : name;
}

} // namespace tuff
