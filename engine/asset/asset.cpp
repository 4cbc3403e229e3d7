#include "engine/asset/asset.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace tuff {
namespace {

/// A skin is drawn once for each material, with its hidden parts too.
struct DrawCallCounter {
    const Asset& asset;
    int level = 0;
    std::uint64_t unskinned = 0;
    std::set<std::pair<int, std::optional<int>>> skinned;

    void add(const std::vector<AssetNode>& nodes, std::optional<int> skinAbove) {
        for (const AssetNode& node : nodes) {
            const std::optional<int> skin = node.joint ? node.joint->skin : skinAbove;
            if (skin || !node.hiddenAt) {
                addMeshOf(node, skin);
                add(node.coarser, skin);
                add(node.children, skin);
            }
        }
    }

    void addMeshOf(const AssetNode& node, std::optional<int> skin) {
        if (!node.mesh || node.role != NodeRole::Visible || node.level != level) {
            return;
        }
        for (const Primitive& primitive : asset.meshes[*node.mesh].primitives) {
            if (skin) {
                skinned.emplace(*skin, primitive.material);
            } else {
                ++unskinned;
            }
        }
    }
};

} // namespace

Primitive& AssetMesh::primitiveOf(std::optional<int> material) {
    const auto found = std::ranges::find(primitives, material, &Primitive::material);
    return found == primitives.end() ? primitives.emplace_back(Primitive{material}) : *found;
}

void AssetStats::add(const Asset& asset, int level) {
    DrawCallCounter counter{asset, level};
    counter.add(asset.roots, {});
    drawCalls += counter.unskinned + counter.skinned.size();
    forEachPlacedMesh(asset.roots, [&](const AssetNode& node, int mesh) {
        if (node.role != NodeRole::Visible || node.level != level) {
            colliders += node.role == NodeRole::Visible ? 0 : 1;
            return;
        }
        for (const Primitive& primitive : asset.meshes[mesh].primitives) {
            triangles += primitive.indices.size() / 3;
            vertices += primitive.positions.size();
            for (const glm::vec3& position : primitive.positions) {
                const Real3 placed = node.place(position) + asset.worldOrigin * asset.scale;
                low = glm::min(low, placed);
                high = glm::max(high, placed);
            }
        }
    });
}

} // namespace tuff
