#include "engine/asset/scene_builder.hpp"

#include "engine/asset/mesh_joining.hpp"
#include "engine/asset/shear.hpp"
#include "engine/core/text.hpp"
#include "engine/volume/transform.hpp"

#include <set>

namespace tuff {
namespace {

/// Beyond this many voxels from its origin, a mesh's 32-bit positions would be visibly uneven.
constexpr int farthestFromOrigin = 1 << 14;

void settlePivots(std::vector<Part>& parts, Pivot pivot, Real3 origin) {
    forEachVolumePart(parts, [](Part& part) {
        const Box box = part.volume.bounds();
        if (part.pivot == Int3(0) && !box.grown(farthestFromOrigin).contains(Int3(0))) {
            part.pivot = 2 * box.min;
        }
    });
    // A lone mesh then needs no translation, which some importers drop.
    if (Part& only = parts.front(); parts.size() == 1 && only.children.empty() && pivot != Pivot::Authored) {
        only.pivot = glm::round(2.0 * only.grid.toGrid(origin / 1e6));
    }
}

FaceSet sidesInGrid(const std::string& sides, const AxisMap& toWorld) {
    const std::vector<std::string_view> named = splitText(sides, ",");
    FaceSet faces;
    for (int face = 0; face < faceCount; ++face) {
        const Int3 normal = toWorld(frameOf(static_cast<Face>(face)).normal());
        const int axis = mainAxis(normal);
        faces[face] = std::ranges::count(named, sideNames[2 * axis + (normal[axis] > 0 ? 1 : 0)]) > 0;
    }
    return faces;
}

/// Moves all colliders below `node` to `out`.
void takeColliders(AssetNode& node, std::vector<AssetNode>& out) {
    for (AssetNode& child : node.children) {
        child.role == NodeRole::Visible ? takeColliders(child, out) : out.push_back(child);
    }
    std::erase_if(node.children, [](const AssetNode& child) { return child.role != NodeRole::Visible; });
}

class SceneBuilder {
public:
    SceneBuilder(SceneRequest request, MaterialBaker& baker, Progress& progress)
        : request_(std::move(request)), options_(baker.options()),
          conventions_(conventionsOf(options_.preset)), origin_(originOf(request_.parts, options_.pivot)),
          progress_(progress), baker_(baker), maker_(asset_, baker_, request_.levels, progress) {}

    Result<Asset> build() {
        settlePivots(request_.parts, options_.pivot, origin_);
        const auto [low, high] = extentOf(request_.parts);
        asset_.glass = conventions_.glass;
        asset_.centre = metres((low + high) / 2.0 - origin_);
        asset_.worldOrigin = origin_ / 1e6;
        asset_.scale = metres(Real3(1e6)).x;
        TUFF_CHECK(request_.parts.front().joinsChildren ? addJoined(request_.parts.front()) : addTree());
        forEachPlacedMesh(asset_.roots, [&](const AssetNode& node, int mesh) {
            if (node.role != NodeRole::Visible && !conventions_.knowsColliders) {
                asset_.meshes[mesh].primitives.front().material = baker_.invisibleMaterial();
            }
        });
        asset_.materials = std::move(baker_.materials);
        return std::move(asset_);
    }

private:
    /// The layer that holds the voxels, whether they are mirrored, the sides left out, and whether it
    /// collides.
    using MeshKey = std::tuple<LayerId, bool, unsigned long, bool>;

    Real3 metres(Real3 micrometres) const {
        const Length edge = options_.voxelSize ? Length::fromMetres(*options_.voxelSize) : request_.finest;
        return micrometres * static_cast<double>(edge.micrometres) /
               static_cast<double>(request_.finest.micrometres) / 1e6;
    }

    std::string nameOf(const Part& part) {
        const std::string wanted = conventions_.nodeName(part.name);
        std::string name = wanted;
        // Colliders find their mesh by its name.
        while (conventions_.collidersInMeshes && !takenNames_.insert(name).second) {
            name = fmt::format("{}-{}", wanted, ++repeats_[wanted] + 1);
        }
        return name;
    }

    /// The node of a part that has a mesh which is not mirrored.
    AssetNode nodeAt(const Part& part) const {
        return {.matrix = part.grid.residual.value_or(AffineMap()).matrix * asAffine(part.grid.axes).matrix,
                .origin = metres(part.inWorld(part.pivot) - origin_)};
    }

    Status addTree() {
        TUFF_TRY(roots, nodesOf(request_.parts, request_.levels.first == 0, false));
        asset_.roots = std::move(roots);
        splitShearedNodes(asset_.roots);
        return maker_.finish();
    }

    Status addJoined(const Part& whole) {
        AssetNode node{nameOf(whole)};
        node.origin = options_.pivot == Pivot::Authored ? nodeAt(whole).origin : Real3(0);
        std::vector<PlacedTile> pieces;
        for (const Part& part : whole.children) {
            TUFF_TRY(known, meshesOf(part, {}, request_.levels.first == 0));
            const AssetNode own = nodeAt(part);
            for (const TileMeshes& tile : known.tiles) {
                pieces.push_back({tile, {own.matrix, own.origin - node.origin}});
            }
        }
        TUFF_CHECK(maker_.finish());
        TUFF_TRY(joined, joinMeshes(asset_, pieces, options_, progress_));
        addTile(joined, true, node);
        if (node.mesh || !node.children.empty()) {
            asset_.roots.push_back(std::move(node));
        }
        return {};
    }

    /// `askew` says that a pose turns or scales their parent.
    Result<std::vector<AssetNode>> nodesOf(const std::vector<Part>& parts, bool collides, bool askew) {
        std::vector<AssetNode> nodes;
        std::vector<AssetNode> stillColliders;
        for (const Part& part : parts) {
            TUFF_TRY(node, nodeOf(part, collides && (!part.frame || part.frame->current), askew));
            // Physics cannot follow a frame that shrinks away, so the flipbook keeps its first colliders.
            if (part.frame) {
                takeColliders(node, stillColliders);
            }
            if (node.mesh || !node.children.empty()) {
                nodes.push_back(std::move(node));
            }
        }
        std::ranges::move(stillColliders, std::back_inserter(nodes));
        return nodes;
    }

    Result<AssetNode> nodeOf(const Part& part, bool collides, bool askew) {
        AssetNode node = nodeAt(part);
        node.name = nameOf(part);
        node.frame = part.frame;
        node.animation = part.loopMilliseconds > 0 ? conventions_.animationName(node.name) : "";
        node.loopMilliseconds = part.loopMilliseconds;
        const bool mirrored = conventions_.bakesMirrors && node.mirrors();
        const AxisMap mirror{.sign = {mirrored ? -1 : 1, 1, 1}};
        node.matrix *= asAffine(mirror).matrix;
        if (!part.volume.empty()) {
            TUFF_TRY(known, meshesOf(part, mirror, collides));
            addTiles(known, !part.children.empty(), node);
        } else if (mirrored && !askew && !part.grid.residual) {
            node.matrix = glm::dmat3(1);
        }
        TUFF_TRY(children, nodesOf(part.children, collides, part.grid.residual.has_value()));
        std::ranges::move(children, std::back_inserter(node.children));
        return node;
    }

    struct KnownMeshes {
        const std::vector<TileMeshes>& tiles;
        bool isNew = false;
    };

    /// The meshes of a part's voxels, after `mirror`. Linked copies share them.
    Result<KnownMeshes> meshesOf(const Part& part, const AxisMap& mirror, bool collides) {
        const bool mirrored = mirror.mirrors();
        const FaceSet skipped = sidesInGrid(options_.skipSides.value_or(""), part.grid.axes.after(mirror));
        const Collider collider = collides ? options_.collider : Collider::None;
        const auto [known, isNew] =
            meshes_.try_emplace({part.owner, mirrored, skipped.to_ulong(), collider != Collider::None});
        if (isNew) {
            TUFF_TRY(volume, mirrored ? transformed(part.volume, {mirror}, progress_) : part.volume);
            const GridToMesh toMesh{.edge = metres(Real3(Long3(part.grid.voxelSize.micrometres))).x,
                                    .shift = Real3(mirror(part.pivot)) / -2.0};
            TUFF_TRY(tiles, maker_.add(volume, toMesh, skipped, collider, part.world.get()));
            known->second = std::move(tiles);
        }
        return KnownMeshes{known->second, isNew};
    }

    void addTiles(const KnownMeshes& known, bool hasChildren, AssetNode& node) {
        const std::vector<TileMeshes>& tiles = known.tiles;
        const bool withColliders = known.isNew || !conventions_.collidersInMeshes;
        // A coarser level replaces a whole node. It must vanish with a frame and must not take the layer's
        // children away, so in those cases it goes below the layer's node.
        if (tiles.size() == 1 && ((!node.frame && !hasChildren) || tiles.front().levels.size() <= 1)) {
            addTile(tiles.front(), withColliders, node);
            return;
        }
        for (const TileMeshes& tile : tiles) {
            AssetNode child{fmt::format("{}_{}_{}_{}", node.name, tile.tile.x, tile.tile.y, tile.tile.z),
                            node.matrix, node.origin};
            addTile(tile, withColliders, child);
            node.children.push_back(std::move(child));
        }
    }

    void addTile(const TileMeshes& tile, bool withColliders, AssetNode& node) {
        const auto beside = [&](const std::string& name, int mesh, NodeRole role, int level) {
            // A shared mesh has the name of the first node that uses it.
            std::string& meshName = asset_.meshes[mesh].name;
            meshName = meshName.empty() ? name : meshName;
            return AssetNode{name, node.matrix, node.origin, mesh, role, level};
        };
        const bool siblings = conventions_.lods == LodLayout::Siblings && request_.levels.last > 0;
        for (const auto& [level, mesh] : tile.levels) {
            if (level == request_.levels.first && !siblings) {
                node.mesh = beside(node.name, mesh, NodeRole::Visible, level).mesh;
                node.level = level;
            } else {
                (siblings ? node.children : node.coarser)
                    .push_back(
                        beside(fmt::format("{}_LOD{}", node.name, level), mesh, NodeRole::Visible, level));
            }
        }
        const NodeRole role =
            options_.collider == Collider::Mesh ? NodeRole::MeshCollider : NodeRole::BoxCollider;
        for (std::size_t i = 0; withColliders && i < tile.colliders.size(); ++i) {
            node.children.push_back(
                beside(conventions_.colliderName(node.name, role, i), tile.colliders[i], role, 0));
        }
        for (std::size_t i = 0; i < tile.turnedBoxes.size(); ++i) {
            node.children.push_back(beside(conventions_.colliderName(node.name, NodeRole::ConvexCollider, i),
                                           tile.turnedBoxes[i], NodeRole::ConvexCollider, 0));
        }
    }

    SceneRequest request_;
    const AssetOptions& options_;
    Conventions conventions_;
    Real3 origin_;
    Progress& progress_;
    Asset asset_;
    MaterialBaker& baker_;
    MeshMaker maker_;
    std::map<MeshKey, std::vector<TileMeshes>> meshes_;
    std::set<std::string> takenNames_;
    std::map<std::string, int> repeats_;
};

} // namespace

Result<Asset> buildScene(SceneRequest request, MaterialBaker& baker, Progress& progress) {
    return SceneBuilder(std::move(request), baker, progress).build();
}

} // namespace tuff
