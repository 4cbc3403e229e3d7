#pragma once

#include "engine/asset/asset.hpp"
#include "engine/formats/fbx/object_graph.hpp"

#include <map>
#include <vector>

namespace tuff::fbx {

/// A model, and where it lies in the asset at its full size.
struct BoundModel {
    ObjectId id = 0;
    AffineMap placement;
};

struct SkinnedModel {
    ObjectId model = 0;
    ObjectId geometry = 0;
    const AssetMesh* mesh = nullptr;
};

struct Skin {
    /// By their index in the skin.
    std::map<int, BoundModel> joints;
    /// The models above the joints and the meshes, which a bind pose must list too.
    std::map<ObjectId, AffineMap> ancestors;
    /// One for each level of detail.
    std::vector<SkinnedModel> meshes;
};

/// Adds the deformers that tie each vertex to its joint, and the bind pose.
void addSkin(const Skin& skin, const std::string& name, ObjectGraph& graph);

} // namespace tuff::fbx
