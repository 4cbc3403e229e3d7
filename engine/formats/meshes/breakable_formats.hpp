#pragma once

#include "engine/formats/format.hpp"

// Some formats have a twin that writes the model in pieces.
namespace tuff {

inline std::string breakableName(const std::string& plain) {
    return "breakable-" + plain;
}

inline bool isBreakable(const Format& format) {
    return format.name == breakableName("glb") || format.name == breakableName("gltf") ||
           format.name == breakableName("fbx");
}

} // namespace tuff
