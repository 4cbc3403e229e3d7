#pragma once

#include "engine/asset/asset.hpp"
#include "engine/core/progress.hpp"
#include "engine/formats/fbx/object_graph.hpp"

#include <vector>

namespace tuff::fbx {

/// Adds a model for each node, with the meshes, skins and clips. Fails only when cancelled.
Status addModels(const Asset& asset, const std::vector<ObjectId>& materials, ObjectGraph& graph,
                 Progress& progress);

} // namespace tuff::fbx
