#pragma once

#include "engine/asset/asset.hpp"
#include "engine/formats/fbx/object_graph.hpp"

#include <string>
#include <vector>

namespace tuff::fbx {

struct TextureFile {
    std::string name;
    Bytes png;
};

/// Adds an asset's materials with its textures embedded, and returns the id of each material.
std::vector<ObjectId> addMaterials(const Asset& asset, const std::vector<TextureFile>& textures,
                                   ObjectGraph& graph);

} // namespace tuff::fbx
