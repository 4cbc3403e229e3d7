#include "engine/asset/mesh_maker.hpp"

#include "engine/asset/conventions.hpp"
#include "engine/core/text.hpp"
#include "engine/edit/regions.hpp"
#include "engine/generate/play/player.hpp"
#include "engine/mesh/walkable.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/measure.hpp"
#include "engine/volume/resample.hpp"

namespace tuff {
namespace {

constexpr double mostTiles = 1 << 18;

/// Fills what only opaque voxels seal. A room behind glass can be seen, so it stays.
Result<Volume> withoutCavities(const Volume& volume, const MaterialSet& transparent, Progress& progress) {
    TUFF_TRY(opaque, mapVoxels(
                         volume, [&](Voxel voxel) { return transparent[voxel.material()] ? Voxel() : voxel; },
                         progress));
    if (opaque.empty()) {
        return volume;
    }
    TUFF_TRY(sealed, cavitiesOf(opaque, progress));
    TUFF_TRY(
        filling,
        mapVoxels(sealed.cells(), [any = distinctVoxels(opaque).front()](Voxel) { return any; }, progress));
    return overlay(filling, volume, progress);
}

} // namespace

Primitive boxPrimitive(const Box& box, const GridToMesh& toMesh) {
    Primitive primitive;
    for (int corner = 0; corner < 8; ++corner) {
        primitive.positions.push_back(toMesh(box.min + childCorner(corner) * box.size()));
    }
    for (int face = 0; face < faceCount; ++face) {
        const std::array corners = QuadShape(0, static_cast<Face>(face), 1, 1, unoccluded).corners();
        for (const std::uint32_t index : quadIndices) {
            primitive.indices.push_back(childAtCorner(corners[index].position));
        }
    }
    return primitive;
}

Result<LayerMeshes> MeshMaker::add(const LayerRequest& layer) {
    const bool bare = options_.colour == Colouring::None;
    TUFF_TRY(volume,
             options_.skipCavities
                 ? withoutCavities(layer.voxels,
                                   bare ? MaterialSet() : baker_.palette().transparentMaterials(), progress_)
                 : layer.voxels);
    const Box bounds = volume.bounds();
    const ShapeRequest request{.volume = volume,
                               .toMesh = layer.toMesh,
                               .topology = options_.topology,
                               .tiles = {bounds.min, options_.tileSize.value_or(0)},
                               .skipped = layer.skipped,
                               .bare = bare,
                               .world = layer.world};
    const Box tileRange{Int3(0), request.tiles.tileOf(bounds.max - 1) + 1};
    if (tileRange.cellCount() > mostTiles) {
        return fail("a layer would span more than {} tiles; choose larger ones",
                    groupDigits(static_cast<std::uint64_t>(mostTiles)));
    }

    LayerMeshes made;
    forEachCell(tileRange, [&](Int3 tile) { made.tiles.push_back({tile}); });
    TUFF_CHECK(addColliders(request, layer.collider, made.tiles));
    TUFF_TRY(liquids, layer.collider.triggers
                          ? liquidVolumesOf(volume, baker_.palette(), layer.toMesh, progress_)
                          : std::vector<LiquidVolume>());
    made.liquids = std::move(liquids);

    TUFF_TRY(fine, layer.drawn && levels_.first == 0 ? addShape(request) : MeshOfTile());
    for (TileMeshes& tile : made.tiles) {
        if (const auto found = fine.find(MeshShape::keyOf(tile.tile)); found != fine.end()) {
            tile.levels[0] = found->second;
        }
        TUFF_CHECK(layer.drawn ? addCoarse(request, tile) : Status());
    }
    std::erase_if(made.tiles,
                  [](const TileMeshes& tile) { return tile.levels.empty() && tile.colliders.empty(); });
    return made;
}

Result<MeshMaker::MeshOfTile> MeshMaker::addShape(ShapeRequest request) {
    if (request.bare) {
        TUFF_TRY(solid, occupancyOf(request.volume, progress_));
        request.volume = solid.cells();
    }
    request.mostVertices = options_.mostVertices - vertexCount_;
    TUFF_TRY(shape, (request.topology == Topology::Smooth ? makeSmoothShape : makeFlatShape)(request, baker_,
                                                                                             progress_));
    vertexCount_ += shape->vertexCount;
    if (vertexCount_ > options_.mostVertices) {
        return tooLargeAMesh();
    }
    for (auto& [tile, mesh] : shape->meshOfTile) {
        mesh = static_cast<int>(asset_.meshes.size());
        asset_.meshes.emplace_back();
    }
    return shapes_.emplace_back(std::move(shape))->meshOfTile;
}

/// A coarse tile is closed and holds the fine one, so no hole opens beside a tile at another level.
Status MeshMaker::addCoarse(const ShapeRequest& fine, TileMeshes& tile) {
    for (int level = std::max(levels_.first, 1); level <= levels_.last; ++level) {
        // Smoothing rounds a tile's rim, so there it must reach into its neighbours.
        const int overlap = fine.topology == Topology::Smooth ? 1 << level : 0;
        const Box box = fine.tiles.cellsOf(tile.tile).grown(overlap).clipped(fine.volume.bounds());
        const Int3 cells = (box.size() + (1 << level) - 1) >> level;
        ShapeRequest coarse = fine;
        coarse.tiles = {};
        coarse.world = nullptr;
        // Cells are squeezed a little where need be, so that every level has the same size.
        coarse.toMesh = {fine.toMesh.edge, Real3(box.size()) / Real3(cells),
                         fine.toMesh.shift + Real3(box.min)};
        TUFF_TRY(volume, reduced(cropped(fine.volume, box), {Int3(0), cells}, coarse.toMesh.cellSize, box.min,
                                 progress_));
        coarse.volume = volume;
        TUFF_TRY(meshes, volume.empty() ? MeshOfTile() : addShape(coarse));
        if (!meshes.empty()) {
            tile.levels[level] = meshes.begin()->second;
        }
    }
    return {};
}

Status MeshMaker::addColliders(const ShapeRequest& fine, const ColliderPlan& plan,
                               std::vector<TileMeshes>& tiles) {
    if (plan.kind == Collider::None) {
        return {};
    }
    TUFF_TRY(solid, obstaclesIn(fine.volume, baker_.palette().liquidMaterials(), progress_));
    std::vector<Box> tileBoxes(tiles.size());
    std::ranges::transform(tiles, tileBoxes.begin(),
                           [&](const TileMeshes& tile) { return fine.tiles.cellsOf(tile.tile); });
    TUFF_TRY(boxes, colliderBoxesOf(solid, tileBoxes, plan, progress_));
    for (std::size_t i = 0; boxes && i < tiles.size(); ++i) {
        for (const Box& box : (*boxes)[i]) {
            tiles[i].colliders.push_back({static_cast<int>(asset_.meshes.size()), NodeRole::BoxCollider});
            asset_.meshes.push_back({"", {boxPrimitive(box, fine.toMesh)}});
        }
    }
    if (boxes || solid.empty()) {
        return {};
    }

    TUFF_TRY(meshes, addShape({.volume = solid.cells(),
                               .toMesh = fine.toMesh,
                               .topology = plan.smooth ? Topology::Smooth : Topology::Polygons,
                               .tiles = fine.tiles,
                               .bare = true,
                               .world = fine.world,
                               .collider = true}));
    for (TileMeshes& tile : tiles) {
        if (const auto found = meshes.find(MeshShape::keyOf(tile.tile)); found != meshes.end()) {
            tile.colliders.push_back({found->second, NodeRole::MeshCollider});
            rawColliders_.push_back({found->second, plan, fine.toMesh.edge});
        }
    }
    return {};
}

Status MeshMaker::finish() {
    TUFF_TRY(textures, baker_.paintTextures(progress_));
    asset_.textures = std::move(textures);
    asset_.srgbVertexColours = conventionsOf(options_).srgbVertexColours;
    for (std::unique_ptr<MeshShape>& shape : shapes_) {
        TUFF_CHECK(std::exchange(shape, nullptr)->fill(baker_, asset_.meshes, progress_));
    }
    for (const auto& [mesh, plan, edge] : rawColliders_) {
        Primitive& primitive = asset_.meshes[mesh].primitives.front();
        BareMesh bare{std::move(primitive.positions), std::move(primitive.indices)};
        weld(bare);
        TUFF_CHECK(plan.smooth
                       ? simplifyForWalking(bare, edge, {plan.up[0], plan.up[1], plan.up[2]}, progress_)
                       : Status());
        primitive = {.positions = std::move(bare.positions), .indices = std::move(bare.indices)};
    }
    return {};
}

} // namespace tuff
