#include "engine/voxelize/voxelize.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/oklab.hpp"
#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/document/palette_mapping.hpp"
#include "engine/volume/transform.hpp"
#include "engine/volume/volume_writer.hpp"
#include "engine/voxelize/thin_parts.hpp"
#include "engine/voxelize/tile.hpp"

#include <set>
#include <unordered_map>

namespace tuff {
namespace {

constexpr std::size_t mostObjectLayers = 5'000;

/// By the number of the object.
using ObjectVolumes = std::map<std::uint32_t, Volume>;

struct PackedTile {
    std::vector<Node> whole;
    std::map<std::pair<std::uint32_t, int>, Node> objects;
};

/// Row by row.
Result<std::vector<PackedTile>> followRays(const SnappedMesh& mesh, const VoxelizeOptions& options,
                                           Progress& progress) {
    std::array<Result<Rays>, 3> rays;
    progress.start("Casting rays", 6 * mesh.source.triangles.size());
    parallelFor(3,
                [&](std::size_t axis) { rays[axis] = Rays::cast(mesh, static_cast<int>(axis), progress); });
    std::size_t crossings = 0;
    for (const Result<Rays>& cast : rays) {
        if (!cast) {
            return Failure(cast.error());
        }
        crossings += cast->crossingCount();
    }
    std::optional<ColourAverager> averager;
    if (options.sampling == ColourSampling::Average && !hasOneColour(mesh.source)) {
        averager.emplace(mesh, crossings, progress);
    }

    const Int3 count = chunksOf({Int3(0), mesh.size}).size();
    const Voxel someVoxel = mesh.voxelAt(0, Real3(1.0 / 3));
    const bool solid = options.fill == MeshFill::Solid;
    std::vector<PackedTile> tiles(std::size_t(count.x) * count.z);
    TUFF_CHECK(parallelFor("Voxelizing", tiles.size(), progress, [&](std::size_t i) {
        VoxelizedTile tile(mesh, Int3(i % count.x, 0, i / count.x) * chunkEdge);
        for (int axis = 0; axis < 3; ++axis) {
            tile.follow(*rays[axis], axis);
        }
        if (averager) {
            tile.averageColours(*averager, progress);
        }
        if (solid) {
            tile.fillInside(someVoxel);
        }
        tiles[i].whole = tile.pack();
        if (mesh.separate) {
            tiles[i].objects = tile.packObjects(solid ? &*rays[1] : nullptr);
        }
    }));
    return tiles;
}

Result<ObjectVolumes> voxelizeTriangles(const SnappedMesh& mesh, const VoxelizeOptions& options,
                                        Progress& progress) {
    TUFF_TRY(tiles, followRays(mesh, options, progress));
    const int tilesAlongX = chunksOf({Int3(0), mesh.size}).size().x;
    VolumeWriter whole;
    std::map<std::uint32_t, VolumeWriter> objects;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const auto placeOf = [&](std::size_t y) {
            return NodePlace::ofChunk(Int3(i % tilesAlongX, y, i / tilesAlongX));
        };
        for (std::size_t y = 0; y < tiles[i].whole.size(); ++y) {
            whole.setNode(placeOf(y), tiles[i].whole[y]);
        }
        for (const auto& [place, node] : tiles[i].objects) {
            objects[place.first].setNode(placeOf(place.second), node);
        }
    }
    const Volume bulk = whole.commit();
    if (!mesh.separate) {
        objects.try_emplace(0, bulk);
    }
    TUFF_TRY(thin, findThinParts(bulk, mesh, progress));
    for (const ThinCell& cell : thin) {
        objects[cell.object].setSparingly(cell.cell, cell.voxel);
    }
    ObjectVolumes volumes;
    for (auto& [object, writer] : objects) {
        volumes[object] = writer.commit();
    }
    return volumes;
}

/// A cell that holds points gets their average colour, or the first one's.
Result<ObjectVolumes> voxelizePoints(const SnappedMesh& mesh, const VoxelizeOptions& options,
                                     Progress& progress) {
    std::unordered_map<Int3, glm::dvec4, BytewiseHash> sums;
    progress.start("Voxelizing", mesh.points.size());
    for (std::uint32_t i = 0; i < mesh.points.size(); ++i) {
        glm::dvec4& sum =
            sums.try_emplace(glm::min(mesh.points[i] / subcellsPerCell, mesh.size - 1), 0).first->second;
        if (sum.w == 0 || options.sampling == ColourSampling::Average) {
            sum += glm::dvec4(mesh.source.lightAt({{i, i, i}}, {1, 0, 0}).value_or(Real3(0)), 1);
        }
        progress.advance();
        TUFF_CHECK(progress.status());
    }
    VolumeWriter writer;
    const MaterialId material = Palette::standard().defaultMaterial;
    for (const auto& [cell, sum] : sums) {
        writer.setSparingly(cell, {material, fromLinearLight(Real3(sum) / sum.w)});
    }
    return ObjectVolumes{{0, writer.commit()}};
}

std::set<std::uint32_t> objectsIn(const TriangleMesh& mesh) {
    std::set<std::uint32_t> objects;
    for (const MeshTriangle& triangle : mesh.triangles) {
        objects.insert(objects.end(), triangle.object);
    }
    return objects;
}

} // namespace

Result<Document> voxelize(const TriangleMesh& mesh, const VoxelizeOptions& options,
                          const std::string& layerName, Warnings& warnings, Progress& progress) {
    TUFF_TRY(snapped, snapToGrid(mesh, options));
    if (options.voxelSize &&
        std::ranges::all_of(snapped.points, [](Int3 point) { return point.y < subcellsPerCell; }) &&
        snapped.size == Int3(1)) {
        warnings.push_back(
            fmt::format("made a single voxel, as the whole mesh is smaller than {} m", *options.voxelSize));
    }
    SurfaceEntries entries;
    snapped.materialIds.resize(mesh.materials.size());
    for (const MeshTriangle& triangle : mesh.triangles) {
        if (MaterialId& id = snapped.materialIds[triangle.material]; id == 0) {
            const MeshMaterial& material = mesh.materials[triangle.material];
            id = entries.materialFor(
                {material.name, mesh.colourAt(triangle, Real3(1.0 / 3)).value_or(Rgb()), material.surface});
        }
    }
    const std::set<std::uint32_t> objects =
        options.objects == MeshObjects::Separate ? objectsIn(mesh) : std::set<std::uint32_t>();
    snapped.separate = objects.size() > 1 && objects.size() <= mostObjectLayers;
    if (objects.size() > mostObjectLayers) {
        warnings.push_back(fmt::format("merged {} into one layer, as they are over {}",
                                       countOf(objects.size(), "object"), groupDigits(mostObjectLayers)));
    }
    TUFF_TRY(volumes, (mesh.isPointCloud ? voxelizePoints : voxelizeTriangles)(snapped, options, progress));
    volumes.try_emplace(volumes.empty() ? 0 : volumes.begin()->first);

    Document document{.palette = entries.finish(warnings)};
    for (const auto& [object, volume] : volumes) {
        const std::string& name = mesh.objects[objects.size() == 1 ? *objects.begin() : object];
        TUFF_TRY(placed, transformed(volume, {.offset = snapped.corner}, progress));
        document.layers.emplace_back(Layer{.id = document.takeLayerId(),
                                           .name = name.empty() ? layerName : name,
                                           .content = VolumeContent{placed},
                                           .voxelSize = snapped.voxelSize});
    }
    return document;
}

} // namespace tuff
