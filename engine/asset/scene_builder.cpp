#include "engine/asset/scene_builder.hpp"

#include "engine/asset/colliders/collider_nodes.hpp"
#include "engine/asset/mesh_joining.hpp"
#include "engine/asset/node_animator.hpp"
#include "engine/asset/node_namer.hpp"
#include "engine/asset/shear.hpp"
#include "engine/asset/skinning.hpp"
#include "engine/core/text.hpp"
#include "engine/volume/transform.hpp"

#include <glm/geometric.hpp>

#include <limits>
#include <map>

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
    if (Part& only = parts.front();
        parts.size() == 1 && only.children.empty() && !only.motion.moves && pivot != Pivot::Authored) {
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

/// Moves the colliders below `node` to `out`, except those that a clip moves about.
void takeColliders(AssetNode& node, std::vector<AssetNode>& out) {
    const auto isForPhysics = [](const AssetNode& any) {
        return isCollider(any.role) || any.role == NodeRole::Trigger;
    };
    for (AssetNode& child : node.children) {
        if (isForPhysics(child)) {
            out.push_back(child);
        } else if (child.curves.empty()) {
            takeColliders(child, out);
        }
    }
    std::erase_if(node.children, isForPhysics);
}

/// What a node takes over from those above it.
struct NodeAncestry {
    AffineMap parent;
    bool collides = false;
    /// A pose turns or scales the parent.
    bool askew = false;
    std::optional<int> skin;
    /// Where still nodes go when they are hidden: the middle of what shows beside them, so that bounds stay
    /// tight.
    Real3 hideout{0};
};

class SceneBuilder {
public:
    SceneBuilder(SceneRequest request, MaterialBaker& baker, Progress& progress)
        : request_(std::move(request)), options_(baker.options()), conventions_(conventionsOf(options_)),
          origin_(originOf(request_.parts, options_.pivot)), progress_(progress), baker_(baker),
          maker_(asset_, baker_, request_.levels, progress), namer_(conventions_, request_.parts),
          animator_(request_.players, progress) {}

    Result<Asset> build() {
        settlePivots(request_.parts, options_.pivot, origin_);
        asset_.glass = conventions_.glass;
        asset_.worldOrigin = origin_ / 1e6;
        asset_.scale = metres(Real3(1e6)).x;
        TUFF_CHECK(request_.parts.front().joinsChildren ? addJoined(request_.parts.front()) : addTree());
        for (const Part& marker : request_.markers) {
            TUFF_TRY(node, nodeOf(marker, {}));
            asset_.roots.push_back(std::move(node));
        }
        splitShearedNodes(asset_.roots);
        TUFF_CHECK(adaptColliders(asset_, baker_, asset_.scale * request_.finest.metres()));
        asset_.materials = std::move(baker_.materials);
        return std::move(asset_);
    }

private:
    /// The layer that holds the voxels, whether they are mirrored, the sides left out, its collider, and a
    /// number for meshes that cannot be shared.
    using MeshKey = std::tuple<LayerId, bool, unsigned long, ColliderPlan, std::size_t>;

    Real3 metres(Real3 micrometres) const {
        const Length edge = options_.voxelSize ? Length::fromMetres(*options_.voxelSize) : request_.finest;
        return micrometres * static_cast<double>(edge.micrometres) /
               static_cast<double>(request_.finest.micrometres) / 1e6;
    }

    /// The node of a part that has a mesh which is not mirrored.
    AssetNode nodeAt(const Part& part) const {
        return {.matrix = part.grid.residual.value_or(AffineMap()).matrix * asAffine(part.grid.axes).matrix,
                .origin = metres(part.inWorld(part.pivot) - origin_)};
    }

    Status addTree() {
        // In a file of its own, an animated part needs what its parents do to it apart from its own pose.
        if (const Part& top = request_.parts.front();
            top.motion.parent.residual && (top.motion.animated() || isFigure(top))) {
            request_.parts = {
                {.name = top.name + "_Parent", .grid = top.motion.parent, .children = request_.parts}};
        }
        if (options_.rig == RigLayout::Skinned) {
            chooseSkins(request_.parts);
        }
        TUFF_TRY(roots, nodesOf(request_.parts, {.collides = request_.levels.first == 0}));
        asset_.roots = std::move(roots);
        animator_.finish(asset_, conventions_, !options_.splitLayers);
        return maker_.finish();
    }

    Status addJoined(const Part& whole) {
        AssetNode node{namer_.nameOf(whole)};
        node.origin = options_.pivot == Pivot::Authored ? nodeAt(whole).origin : Real3(0);
        node.extras = whole.extras;
        std::vector<PlacedMeshes> pieces;
        for (const Part& part : whole.children) {
            TUFF_TRY(known, meshesOf(part, {}, request_.levels.first == 0));
            const AssetNode own = nodeAt(part);
            pieces.push_back({known.meshes, {own.matrix, own.origin - node.origin}});
        }
        TUFF_CHECK(maker_.finish());
        TUFF_TRY(joined, joinMeshes(asset_, pieces, options_, progress_));
        addMeshes({joined, true}, false, node);
        if (node.mesh || !node.children.empty()) {
            asset_.roots.push_back(std::move(node));
        }
        return {};
    }

    /// From the metres of a layer to the asset's.
    AffineMap inAsset(const Placement& grid) const {
        const AffineMap toWorld = grid.toWorldMap();
        return {toWorld.matrix * (asset_.scale / grid.voxelSize.metres()),
                metres(toWorld.offset * 1e6 - origin_)};
    }

    Result<std::vector<AssetNode>> nodesOf(const std::vector<Part>& parts, NodeAncestry above) {
        const bool hides = std::ranges::any_of(parts, [](const Part& part) { return part.motion.canHide(); });
        const std::optional<std::array<Real3, 2>> extent = hides ? extentOf(parts) : std::nullopt;
        above.hideout = extent ? metres(((*extent)[0] + (*extent)[1]) / 2.0 - origin_) : above.parent.offset;
        std::vector<AssetNode> nodes;
        std::vector<AssetNode> stillColliders;
        for (const Part& part : parts) {
            TUFF_TRY(node, nodeOf(part, above));
            // Physics cannot follow a node that shrinks away, so the colliders of the rest pose stay behind.
            if (part.motion.canHide() && !part.motion.moves) {
                takeColliders(node, stillColliders);
            }
            if (node.mesh || !node.children.empty() || node.joint || part.motion.moves ||
                (part.volume.empty() && part.children.empty())) {
                TUFF_CHECK(part.motion.animated() ? animate(node, part.motion, above) : Status());
                nodes.push_back(std::move(node));
            }
        }
        std::ranges::move(stillColliders, std::back_inserter(nodes));
        return nodes;
    }

    Status animate(AssetNode& node, const PartMotion& motion, const NodeAncestry& above) {
        const std::optional<Real3> hideout = motion.moves ? std::nullopt : std::optional(above.hideout);
        if (motion.hidden) {
            node.hiddenAt = hideout.value_or(node.origin);
        }
        const double voxelEdge = asset_.scale * request_.finest.metres();
        return animator_.animate(node, motion, {above.parent, inAsset(motion.parent), hideout, voxelEdge});
    }

    Result<AssetNode> nodeOf(const Part& part, NodeAncestry above) {
        AssetNode node = nodeAt(part);
        node.name = namer_.nameOf(part);
        node.extras = part.extras;
        // A marker that is no joint is not dissolved into the skin, and so stays something to attach things
        // to.
        if (part.isMarker() && part.children.empty() && !part.motion.animated() && part.motion.bone.empty()) {
            node.name = above.skin ? node.name : conventions_.markerName(node.name);
            node.role = NodeRole::Marker;
            // What a game attaches to it must not be mirrored either.
            node.matrix[0] *= conventions_.bakesMirrors && glm::determinant(node.matrix) < 0 ? -1 : 1;
            return node;
        }
        if (part.startsSkin) {
            above.skin = static_cast<int>(asset_.skins.size());
            asset_.skins.push_back(namer_.meshNameOf(node.name));
            jointCounts_.push_back(0);
        }
        // A game gives a character a capsule, which boxes on its limbs would push away.
        const bool getsCapsule = part.motion.rig && options_.collider == Collider::Auto;
        above.collides = above.collides && !part.motion.hidden && !getsCapsule &&
                         !(above.skin && conventions_.collidersInMeshes);
        const bool mirrored = conventions_.bakesMirrors && node.mirrors();
        const AxisMap mirror{.sign = {mirrored ? -1 : 1, 1, 1}};
        node.matrix *= asAffine(mirror).matrix;
        AssetNode holder{node.name, node.matrix, node.origin};
        if (part.volume.empty() && mirrored && !above.askew && !part.grid.residual) {
            node.matrix = glm::dmat3(1);
        }
        TUFF_CHECK(makeJoint(part, above.skin, node));
        if (!part.volume.empty()) {
            TUFF_TRY(known, meshesOf(part, mirror, above.collides));
            if (node.joint || node.origin != holder.origin) {
                holder.name = node.joint ? node.name : namer_.meshNameOf(node.name);
                addMeshes(known, false, holder);
                node.children.push_back(std::move(holder));
            } else {
                addMeshes(known, !part.children.empty() || part.motion.animated(), node);
            }
        }
        TUFF_TRY(children, nodesOf(part.children, {node.placement(), above.collides,
                                                   part.grid.residual.has_value(), above.skin}));
        std::ranges::move(children, std::back_inserter(node.children));
        return node;
    }

    /// Puts a node that turns on the point that it turns about, which for a linked copy is not its mesh's
    /// origin. A skin's joints have the world's axes as far as the rest pose allows, so none is mirrored.
    Status makeJoint(const Part& part, std::optional<int> skin, AssetNode& node) {
        if (const Layer* layer = part.motion.source; layer && (skin || part.motion.moves)) {
            const Part own{.grid = part.motion.parent.of(*layer)};
            node.origin = metres(own.inWorld(layer->pivot) - origin_);
        }
        if (!skin) {
            return {};
        }
        if (jointCounts_[*skin] == std::numeric_limits<std::uint16_t>::max()) {
            return fail("a skin would have more than {} joints; set <rig> to nodes",
                        groupDigits(jointCounts_[*skin]));
        }
        node.joint = {*skin, jointCounts_[*skin]++};
        node.matrix = part.grid.residual.value_or(AffineMap()).matrix;
        return {};
    }

    struct KnownMeshes {
        const LayerMeshes& meshes;
        bool isNew = false;
    };

    /// The meshes of a part's voxels, after `mirror`. Linked copies share them.
    Result<KnownMeshes> meshesOf(const Part& part, const AxisMap& mirror, bool collides) {
        const bool mirrored = mirror.mirrors();
        const FaceSet skipped = sidesInGrid(options_.skipSides.value_or(""), part.grid.axes.after(mirror));
        const double edge = metres(Real3(Long3(part.grid.voxelSize.micrometres))).x;
        ColliderPlan collider =
            collides ? planCollider(options_, isLevel(part.volume.bounds(), edge, part.holdsStart))
                     : ColliderPlan();
        collider.kind = part.sharesCollider ? Collider::None : collider.kind;
        collider.triggers = collider.triggers && !part.onlyCollides;
        if (const Int3 up = part.grid.axes.after(mirror).inverse()(unitStep(1)); collider.smooth) {
            collider.up = {up.x, up.y, up.z};
        }
        const auto [known, isNew] = meshes_.try_emplace(
            {part.owner, mirrored, skipped.to_ulong(), collider, options_.bakeLight ? meshes_.size() : 0});
        if (isNew) {
            TUFF_TRY(volume, mirrored ? transformed(part.volume, {mirror}, progress_) : part.volume);
            const GridToMesh toMesh{.edge = edge, .shift = Real3(mirror(part.pivot)) / -2.0};
            TUFF_TRY(meshes,
                     maker_.add({volume, toMesh, skipped, collider, part.world.get(), !part.onlyCollides}));
            known->second = std::move(meshes);
        }
        return KnownMeshes{known->second, isNew};
    }

    void addMeshes(const KnownMeshes& known, bool irreplaceable, AssetNode& node) {
        const std::vector<TileMeshes>& tiles = known.meshes.tiles;
        const bool withColliders = known.isNew || !conventions_.collidersInMeshes;
        // A coarser level replaces a whole node, so it goes below one that has children or curves.
        if (tiles.size() == 1 && (!irreplaceable || tiles.front().levels.size() <= 1)) {
            addTile(tiles.front(), withColliders, node);
        } else {
            for (const TileMeshes& tile : tiles) {
                AssetNode child{fmt::format("{}_{}_{}_{}", node.name, tile.tile.x, tile.tile.y, tile.tile.z),
                                node.matrix, node.origin};
                addTile(tile, withColliders, child);
                node.children.push_back(std::move(child));
            }
        }
        for (const LiquidVolume& liquid : known.meshes.liquids) {
            node.children.push_back(triggerNodeOf(liquid, namer_.nameFor(liquid.name), node, conventions_));
        }
    }

    void addTile(const TileMeshes& tile, bool withColliders, AssetNode& node) {
        const auto beside = [&](const std::string& name, int mesh, NodeRole role, int level) {
            // A shared mesh has the name of the first node that uses it.
            std::string& meshName = asset_.meshes[mesh].name;
            meshName = meshName.empty() ? conventions_.meshName(name) : meshName;
            return AssetNode{name, node.matrix, node.origin, mesh, role, level};
        };
        const bool sideBySide = conventions_.lodsSideBySide() && request_.levels.last > 0;
        std::vector<AssetNode> levels;
        for (const auto& [level, mesh] : tile.levels) {
            if (level == request_.levels.first && !sideBySide) {
                node.mesh = beside(node.name, mesh, NodeRole::Visible, level).mesh;
                node.level = level;
            } else {
                levels.push_back(
                    beside(fmt::format("{}_LOD{}", node.name, level), mesh, NodeRole::Visible, level));
            }
        }
        const bool grouped = conventions_.lods == LodLayout::Group && !levels.empty();
        // Unreal looks for the colliders of a group under the name of its finest mesh.
        const std::string owner = grouped && conventions_.collidersInMeshes ? levels.front().name : node.name;
        if (grouped) {
            node.children.push_back(lodGroupOf(node.name, std::move(levels)));
        } else {
            std::ranges::move(levels, std::back_inserter(sideBySide ? node.children : node.coarser));
        }
        std::map<NodeRole, std::size_t> numbers;
        for (const auto& [mesh, role] : withColliders ? tile.colliders : std::vector<ColliderMesh>()) {
            node.children.push_back(beside(namer_.colliderNameOf(owner, role, numbers[role]), mesh, role, 0));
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
    std::map<MeshKey, LayerMeshes> meshes_;
    NodeNamer namer_;
    NodeAnimator animator_;
    std::vector<std::uint16_t> jointCounts_;
};

} // namespace

Result<Asset> buildScene(SceneRequest request, MaterialBaker& baker, Progress& progress) {
    return SceneBuilder(std::move(request), baker, progress).build();
}

} // namespace tuff
