#include "engine/asset/breakable/breakable.hpp"

#include "engine/asset/breakable/colliders.hpp"
#include "engine/asset/breakable/shard_shape.hpp"
#include "engine/asset/colour_fitting.hpp"
#include "engine/asset/conventions.hpp"
#include "engine/asset/mesh_maker.hpp"
#include "engine/asset/parts.hpp"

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
        TUFF_TRY(tiles, maker.add(volumes[i], toMesh, {}, Collider::None, nullptr));
        nodes[i].mesh = tiles.front().levels.at(0);
    }
    return volumes;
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
    TUFF_CHECK(addColliders({model.fracture, volumes, options.collider, edge}, baker, asset, progress));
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

    const std::vector<Part> parts = partsOf(document, false);
    const Real3 origin = originOf(parts, options.asset.pivot);
    const double edge =
        (options.asset.voxelSize ? Length::fromMetres(*options.asset.voxelSize) : whole.voxelSize).metres();
    const Conventions conventions = conventionsOf(options.asset.preset);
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
                         .piece = leaf});
    }
    const auto build = [&](MaterialBaker& baker) {
        return meshedPieces(model, options, edge, baker, progress);
    };
    TUFF_TRY(meshed, buildWithFittingColours(*document.palette, materialsIn(parts, *document.palette),
                                             options.asset, build, model.warnings));
    asset = std::move(meshed);
    return model;
}

} // namespace tuff
