#include "engine/asset/asset.hpp"

namespace tuff {

Primitive& AssetMesh::primitiveOf(std::optional<int> material) {
    const auto found = std::ranges::find(primitives, material, &Primitive::material);
    return found == primitives.end() ? primitives.emplace_back(Primitive{material}) : *found;
}

void AssetStats::add(const Asset& asset, int level) {
    forEachPlacedMesh(asset.roots, [&](const AssetNode& node, int mesh) {
        if (node.role != NodeRole::Visible || node.level != level) {
            colliders += node.role == NodeRole::Visible ? 0 : 1;
            return;
        }
        for (const Primitive& primitive : asset.meshes[mesh].primitives) {
            triangles += primitive.indices.size() / 3;
            vertices += primitive.positions.size();
            ++drawCalls;
            for (const glm::vec3& position : primitive.positions) {
                const Real3 placed = node.place(position) + asset.worldOrigin * asset.scale;
                low = glm::min(low, placed);
                high = glm::max(high, placed);
            }
        }
    });
}

} // namespace tuff
