#include "engine/asset/mesh_maker.hpp"

#include "engine/core/text.hpp"
#include "engine/edit/regions.hpp"
#include "engine/mesh/box_cover.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/measure.hpp"
#include "engine/volume/resample.hpp"

namespace tuff {
namespace {

constexpr std::size_t mostBoxes = 100'000;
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

/// By a power of two up to 16 in all, as far as it stays within `longest`.
void enlarge(TexturePage& page, int longest) {
    page.enlargement = std::clamp(longest / std::max(page.width, page.height), page.enlargement, 16);
}

} // namespace

Status checkBoxCount(std::size_t boxes) {
    return boxes <= mostBoxes
               ? Status()
               : fail("the colliders would be more than {} boxes; choose a mesh as the collider",
                      groupDigits(mostBoxes));
}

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

Result<std::vector<TileMeshes>> MeshMaker::add(const Volume& voxels, const GridToMesh& toMesh,
                                               FaceSet skipped, Collider collider, const SmoothWorld* world) {
    const bool bare = options_.colour == Colouring::None;
    TUFF_TRY(volume,
             options_.skipCavities
                 ? withoutCavities(voxels, bare ? MaterialSet() : baker_.palette().transparentMaterials(),
                                   progress_)
                 : voxels);
    const Box bounds = volume.bounds();
    const ShapeRequest request{
        volume, toMesh, options_.topology, {bounds.min, options_.tileSize.value_or(0)}, skipped, bare,
        0,      world};
    const Box tileRange{Int3(0), request.tiles.tileOf(bounds.max - 1) + 1};
    if (tileRange.cellCount() > mostTiles) {
        return fail("a layer would span more than {} tiles; choose larger ones",
                    groupDigits(static_cast<std::uint64_t>(mostTiles)));
    }
    TUFF_TRY(fine, levels_.first == 0 ? addShape(request) : MeshOfTile());
    const Topology plain = options_.topology == Topology::Smooth ? Topology::Smooth : Topology::Polygons;
    TUFF_TRY(hulls, collider == Collider::Mesh
                        ? addShape({volume, toMesh, plain, request.tiles, {}, true, 0, world})
                        : MeshOfTile());

    std::vector<TileMeshes> tiles;
    forEachCell(tileRange, [&](Int3 tile) { tiles.push_back({tile}); });
    for (TileMeshes& tile : tiles) {
        if (const auto found = fine.find(MeshShape::keyOf(tile.tile)); found != fine.end()) {
            tile.levels[0] = found->second;
        }
        if (const auto found = hulls.find(MeshShape::keyOf(tile.tile)); found != hulls.end()) {
            tile.colliders.push_back(found->second);
        }
        TUFF_CHECK(addCoarse(request, tile));
        TUFF_CHECK(addBoxes(request, collider, tile));
    }
    std::erase_if(tiles,
                  [](const TileMeshes& tile) { return tile.levels.empty() && tile.colliders.empty(); });
    return tiles;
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

Status MeshMaker::addBoxes(const ShapeRequest& fine, Collider collider, TileMeshes& tile) {
    if (collider != Collider::Boxes && collider != Collider::Box) {
        return {};
    }
    const Volume own = cropped(fine.volume, fine.tiles.cellsOf(tile.tile));
    TUFF_TRY(boxes, collider == Collider::Boxes ? coverWithBoxes(own, mostBoxes, progress_)
                                                : std::vector(own.empty() ? 0 : 1, own.bounds()));
    boxCount_ += boxes.size();
    TUFF_CHECK(checkBoxCount(boxCount_));
    for (const Box& box : boxes) {
        tile.colliders.push_back(static_cast<int>(asset_.meshes.size()));
        asset_.meshes.push_back({"", {boxPrimitive(box, fine.toMesh)}});
    }
    return {};
}

Status MeshMaker::finish() {
    progress_.start("Packing");
    TUFF_CHECK(baker_.atlas.layOut());
    TUFF_TRY(pages, baker_.atlas.paint(progress_));
    if (options_.enlargeAtlas && pages.size() == 1) {
        enlarge(pages.front(), std::min(options_.pageEdge, 2048));
    }
    asset_.textures = std::move(pages);
    for (std::unique_ptr<MeshShape>& shape : shapes_) {
        TUFF_CHECK(std::exchange(shape, nullptr)->fill(baker_, asset_.meshes, progress_));
    }
    return {};
}

} // namespace tuff
