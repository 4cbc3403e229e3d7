#include "engine/asset/colliders/collider_nodes.hpp"

#include "engine/core/text.hpp"
#include "engine/fracture/geometry.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <map>

namespace tuff {
namespace {

constexpr std::size_t mostFileColliders = 20'000;

/// A shape that a program makes from a name gets a body of its own there.
bool isShapeOfBody(const AssetNode& node) {
    return node.role == NodeRole::BoxCollider || node.role == NodeRole::ConvexCollider;
}

/// Puts the shapes among some siblings into one static body, unless their parent is a body already.
void gatherIntoBodies(std::vector<AssetNode>& nodes, const AssetNode& parent) {
    for (AssetNode& node : nodes) {
        gatherIntoBodies(node.children, node);
    }
    const auto shapes = std::ranges::stable_partition(nodes, std::not_fn(isShapeOfBody));
    if (shapes.empty() || parent.mass) {
        return;
    }
    AssetNode body{.name = parent.name.empty() ? "Body" : parent.name + " body",
                   .matrix = parent.matrix,
                   .origin = parent.origin,
                   .role = NodeRole::StaticBody};
    std::ranges::move(shapes, std::back_inserter(body.children));
    nodes.erase(shapes.begin(), shapes.end());
    nodes.push_back(std::move(body));
}

/// A box shape is centred on its node.
void centreBoxes(Asset& asset) {
    std::map<int, Aabb> extents;
    forEachNode(asset.roots, [&](AssetNode& node) {
        if (node.role != NodeRole::BoxCollider || !node.mesh) {
            return;
        }
        const auto [known, isNew] = extents.try_emplace(*node.mesh);
        Aabb& extent = known->second;
        std::vector<glm::vec3>& corners = asset.meshes[*node.mesh].primitives.front().positions;
        if (isNew) {
            extent = {glm::min(corners.front(), corners.back()), glm::max(corners.front(), corners.back())};
            for (glm::vec3& corner : corners) {
                corner = Real3(corner) - (extent.low + extent.high) / 2.0;
            }
        }
        node.origin += node.matrix * ((extent.low + extent.high) / 2.0);
        node.boxSize = extent.high - extent.low;
    });
}

} // namespace

AssetNode triggerNodeOf(const LiquidVolume& liquid, const std::string& name, const AssetNode& owner,
                        const Conventions& conventions) {
    AssetNode trigger{.name = name,
                      .matrix = owner.matrix,
                      .origin = owner.origin,
                      .role = NodeRole::Trigger,
                      .extras = {{"liquid", liquid.name}}};
    for (const AffineMap& box : liquid.boxes) {
        const AffineMap placed = owner.placement().after(box);
        // Where a box has no size of its own, the node's scale gives it, which suits an engine's default box.
        const Real3 size =
            conventions.readsPhysics
                ? Real3(glm::length(box.matrix[0]), glm::length(box.matrix[1]), glm::length(box.matrix[2]))
                : Real3(1);
        trigger.children.push_back({.name = fmt::format("{}_Trigger{}", name, trigger.children.size()),
                                    .matrix = placed.matrix * scaleMatrix(1.0 / size),
                                    .origin = placed.offset,
                                    .role = NodeRole::TriggerBox,
                                    .extras = {{"liquid", liquid.name}, {"trigger", std::string("box")}},
                                    .boxSize = size});
    }
    return trigger;
}

Status adaptColliders(Asset& asset, MaterialBaker& baker, double voxelEdge) {
    // A path tracer that passes through an invisible face also skips a face in the very same place. So
    // colliders lie this many voxels aside, in a direction that no face runs in.
    constexpr Real3 clearance{0.0007, -0.001, 0.0009};
    const Conventions conventions = conventionsOf(baker.options());
    std::size_t count = 0;
    forEachNode(asset.roots, [&](AssetNode& node) {
        if (!isCollider(node.role) || !node.mesh) {
            return;
        }
        ++count;
        node.extras["collider"] =
            std::string(std::array{"", "box", "mesh", "convex"}[static_cast<int>(node.role)]);
        if (!conventions.knowsColliders) {
            asset.meshes[*node.mesh].primitives.front().material = baker.invisibleMaterial();
            node.origin += clearance * voxelEdge;
        }
    });
    if (count > mostFileColliders) {
        return fail("there would be more than {} colliders, which engines take minutes to import; choose a "
                    "simpler <collider>",
                    groupDigits(mostFileColliders));
    }
    asset.describesPhysics = conventions.readsPhysics;
    if (asset.describesPhysics) {
        centreBoxes(asset);
        gatherIntoBodies(asset.roots, {});
    }
    return {};
}

} // namespace tuff
