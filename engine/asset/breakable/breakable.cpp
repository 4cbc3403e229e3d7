#include "engine/asset/breakable/breakable.hpp"

#include "engine/asset/breakable/colliders.hpp"
#include "engine/asset/breakable/shard_shape.hpp"
#include "engine/asset/colliders/collider_nodes.hpp"
#include "engine/asset/colour_fitting.hpp"
#include "engine/asset/conventions.hpp"
#include "engine/asset/markers.hpp"
#include "engine/asset/mesh_maker.hpp"
#include "engine/asset/parts.hpp"
#include "engine/asset/shear.hpp"

#include <algorithm>
#include <iterator>

namespace tuff {
namespace {

/// Gives each piece's node its mesh, and returns the voxels of each if they are blocky.
Result<std::vector<Volume>> addMeshes(const BrokenModel& model, const BreakableOptions& options, double edge,
                                      Asset& asset, MaterialBaker& baker, MeshMaker& maker,
                                      Progress& progress) {
    std::vector<AssetNode>& nodes = asset.roots.front().children;
    const Fracture& fracture = model.fracture;
    if (fracture.cells) {
        asset.meshes.resize(nodes.size());
        for (int i = 0; i < std::ssize(nodes); ++i) {
            nodes[i].mesh = i;
        }
        TUFF_TRY(shape, makeShardShape(model.whole.volume, fracture, options, edge, baker, progress));
        maker.add(std::move(shape));
        return {};
    }
    TUFF_TRY(volumes, fracture.volumesOfLeaves(model.whole.volume, progress));
    const std::vector<int> leaves = fracture.tree.leaves();
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const GridToMesh toMesh{.edge = edge, .shift = -fracture.tree.pieces[leaves[i]].centre};
        TUFF_TRY(meshes, maker.add({volumes[i], toMesh}));
        nodes[i].mesh = meshes.tiles.front().levels.at(0);
    }
    return volumes;
}

/// Godot drops the mesh of a node that is a body, so each mesh gets a node of its own.
void makeRigidBodies(Asset& asset, double density) {
    // Godot takes no less.
    constexpr double lightest = 0.001;
    for (AssetNode& piece : asset.roots.front().children) {
        piece.mass =
            std::max(asset.breakage->tree.pieces[piece.piece.value_or(0)].volume * density, lightest);
        piece.children.insert(
            piece.children.begin(),
            {.name = piece.name + " mesh", .origin = piece.origin, .mesh = std::exchange(piece.mesh, {})});
    }
}

/// The root takes the properties of all layers, and the markers go beside it.
void addGameData(std::vector<Part> parts, const std::vector<Part>& markers, const Conventions& conventions,
                 Asset& asset) {
    Values& extras = asset.roots.front().extras;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        extras.merge(parts[i].isMarker() ? Values() : parts[i].extras);
        std::vector<Part> children = std::move(parts[i].children);
        std::ranges::move(children, std::back_inserter(parts));
    }
    for (const Part& marker : markers) {
        const AffineMap toWorld = marker.grid.toWorldMap();
        asset.roots.push_back(
            {.name = conventions.markerName(conventions.nodeName(marker.name)),
             .matrix = toWorld.matrix / marker.grid.voxelSize.metres(),
             .origin = (marker.inWorld(marker.pivot) / 1e6 - asset.worldOrigin) * asset.scale,
             .role = NodeRole::Marker,
             .extras = marker.extras});
    }
    splitShearedNodes(asset.roots);
}

/// The model's asset, which has only its nodes so far, with their meshes and colliders.
Result<Asset> meshedPieces(const BrokenModel& model, const BreakableOptions& options, double edge,
                           MaterialBaker& baker, Progress& progress) {
    Asset asset = model.asset;
    MeshMaker maker(asset, baker, {}, progress);
    TUFF_TRY(volumes, addMeshes(model, options, edge, asset, baker, maker, progress));
    TUFF_CHECK(maker.finish());
    forEachPlacedMesh(asset.roots,
                      [&](const AssetNode& node, int mesh) { asset.meshes[mesh].name = node.name; });
    const Conventions conventions = conventionsOf(options.asset);
    TUFF_CHECK(addColliders({model.fracture, volumes, options.collider, edge}, conventions, asset, progress));
    if (conventions.readsPhysics && options.collider != PieceCollider::None) {
        makeRigidBodies(asset, options.density);
    }
    TUFF_CHECK(adaptColliders(asset, baker, edge));
    asset.materials = std::move(baker.materials);
    return asset;
}

} // namespace

Result<BrokenModel> buildBreakable(const Document& document, const BreakableOptions& options,
                                   Progress& progress) {
    TUFF_TRY(whole, flatten(document, progress));
    Warnings warnings = whole.warnings;
    TUFF_TRY(pieces, fracture(whole.volume, options.cutting, warnings, progress));
    BrokenModel model{whole, std::move(pieces), {}, std::move(warnings)};

    std::vector<Part> parts = partsOf(document, false);
    const std::vector<Part> markers = takeLooseMarkers(parts, LooseMarkers::All);
    const Real3 origin = originOf(parts, options.asset.pivot);
    const double edge =
        (options.asset.voxelSize ? Length::fromMetres(*options.asset.voxelSize) : whole.voxelSize).metres();
    const Conventions conventions = conventionsOf(options.asset);
    Asset& asset = model.asset;
    asset.glass = conventions.glass;
    asset.worldOrigin = origin / 1e6;
    asset.scale = edge / whole.voxelSize.metres();
    asset.breakage = std::make_shared<const Breakage>(Breakage{
        options.cutting.style,
        model.fracture.tree.placed(-origin / static_cast<double>(whole.voxelSize.micrometres), edge)});

    std::vector<AssetNode>& nodes =
        asset.roots
            .emplace_back(AssetNode{conventions.nodeName(parts.size() == 1 ? parts.front().name : "Model")})
            .children;
    const std::vector<std::string> names = model.fracture.namesOfLeaves();
    for (const int leaf : model.fracture.tree.leaves()) {
        nodes.push_back({.name = conventions.nodeName(names[nodes.size()]),
                         .origin = asset.breakage->tree.pieces[leaf].centre,
                         .piece = leaf,
                         .extras = {{"piece", std::int64_t{leaf}}}});
    }
    addGameData(parts, markers, conventions, asset);
    const auto build = [&](MaterialBaker& baker) {
        return meshedPieces(model, options, edge, baker, progress);
    };
    TUFF_TRY(meshed, buildWithFittingColours(*document.palette, materialsIn(parts, *document.palette),
                                             options.asset, build, model.warnings));
    asset = std::move(meshed);
    return model;
}

} // namespace tuff
