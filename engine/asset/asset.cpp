#include "engine/asset/asset.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace tuff {
namespace {

/// A hidden node is only shrunk, so engines draw it too. A skin is drawn once for each material.
struct DrawCallCounter {
    const Asset& asset;
    int level = 0;
    std::uint64_t unskinned = 0;
    std::set<std::pair<int, std::optional<int>>> skinned;

    void add(const std::vector<AssetNode>& nodes, std::optional<int> skinAbove) {
        for (const AssetNode& node : nodes) {
            const std::optional<int> skin = node.joint ? node.joint->skin : skinAbove;
            addMeshOf(node, skin);
            add(node.coarser, skin);
            add(node.children, skin);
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

AssetNode lodGroupOf(const std::string& name, std::vector<AssetNode> levels) {
    AssetNode group{.name = name + "_LODs",
                    .matrix = levels.front().matrix,
                    .origin = levels.front().origin,
                    .lodGroup = true};
    group.children = std::move(levels);
    return group;
}

void AssetStats::add(const Asset& asset, int level) {
    DrawCallCounter counter{asset, level};
    counter.add(asset.roots, {});
    drawCalls += counter.unskinned + counter.skinned.size();
    forEachNode(asset.roots, [&](const AssetNode& node) {
        triggers += node.role == NodeRole::Trigger ? 1 : 0;
        markers += node.extras.contains("marker") ? 1 : 0;
    });
    forEachPlacedMesh(asset.roots, [&](const AssetNode& node, int mesh) {
        colliders += isCollider(node.role) ? 1 : 0;
        if (node.role == NodeRole::MeshCollider) {
            ++meshColliders;
            meshColliderTriangles += asset.meshes[mesh].primitives.front().indices.size() / 3;
        }
        if (node.role != NodeRole::Visible || node.level != level) {
            return;
        }
        for (const Primitive& primitive : asset.meshes[mesh].primitives) {
            triangles += primitive.indices.size() / 3;
            vertices += primitive.positions.size();
        }
        addBoundsOf(node, asset);
    });
}

void AssetStats::addBoundsOf(const AssetNode& node, const Asset& asset) {
    for (const Primitive& primitive : asset.meshes[node.mesh.value_or(0)].primitives) {
        for (const glm::vec3& position : primitive.positions) {
            const Real3 placed = node.place(position) + asset.worldOrigin * asset.scale;
            low = glm::min(low, placed);
            high = glm::max(high, placed);
        }
    }
}

} // namespace tuff
