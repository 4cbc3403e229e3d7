#include "engine/voxelize/voxelize.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/oklab.hpp"
#include "engine/core/text.hpp"
#include "engine/document/palette_mapping.hpp"
#include "engine/volume/transform.hpp"
#include "engine/volume/volume_writer.hpp"
#include "engine/voxelize/object_layers.hpp"

#include <set>
#include <unordered_map>

namespace tuff {
namespace {

constexpr std::size_t mostObjectLayers = 5'000;

/// A cell that holds points gets their average colour, or the first one's.
Result<Volume> voxelizePoints(const SnappedMesh& mesh, const VoxelizeOptions& options, Progress& progress) {
    std::unordered_map<Int3, glm::dvec4, BytewiseHash> sums;
    progress.start("Voxelizing", mesh.points->size());
    for (std::uint32_t i = 0; i < mesh.points->size(); ++i) {
        glm::dvec4& sum =
            sums.try_emplace(glm::min((*mesh.points)[i] / subcellsPerCell, mesh.size - 1), 0).first->second;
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
    return writer.commit();
}

/// At least one.
Result<std::vector<ObjectVolume>> volumesOf(const SnappedMesh& mesh, const VoxelizeOptions& options,
                                            Warnings& warnings, Progress& progress) {
    std::set<std::uint32_t> objects;
    for (const MeshTriangle& triangle :
         options.objects == MeshObjects::Separate ? mesh.triangles : std::span<const MeshTriangle>()) {
        objects.insert(objects.end(), triangle.object);
    }
    if (objects.size() > mostObjectLayers) {
        warnings.push_back(fmt::format("merged {} into one layer, as they are over {}",
                                       countOf(objects.size(), "object"), groupDigits(mostObjectLayers)));
    } else if (objects.size() > 1) {
        TUFF_TRY(volumes, voxelizeObjects(mesh, options, progress));
        volumes.resize(std::max<std::size_t>(volumes.size(), 1));
        return std::move(volumes);
    }
    TUFF_TRY(
        voxels,
        mesh.source.isPointCloud
            ? voxelizePoints(mesh, options, progress)
            : voxelizeShells(mesh, {options.fill, options.sampling}, progress).map(&VoxelizedShells::voxels));
    return std::vector<ObjectVolume>{{objects.size() == 1 ? *objects.begin() : 0, voxels}};
}

} // namespace

Result<Document> voxelize(const TriangleMesh& mesh, const VoxelizeOptions& options,
                          const std::string& layerName, Warnings& warnings, Progress& progress) {
    TUFF_TRY(snapped, snapToGrid(mesh, options));
    if (options.voxelSize &&
        std::ranges::all_of(*snapped.points, [](Int3 point) { return point.y < subcellsPerCell; }) &&
        snapped.size == Int3(1)) {
        warnings.push_back(
            fmt::format("made a single voxel, as the whole mesh is smaller than {} m", *options.voxelSize));
    }
    SurfaceEntries entries;
    std::vector<MaterialId> materialIds(mesh.materials.size());
    for (const MeshTriangle& triangle : mesh.triangles) {
        if (MaterialId& id = materialIds[triangle.material]; id == 0) {
            const MeshMaterial& material = mesh.materials[triangle.material];
            id = entries.materialFor(
                {material.name, mesh.colourAt(triangle, Real3(1.0 / 3)).value_or(Rgb()), material.surface});
        }
    }
    snapped.materialIds = materialIds;
    TUFF_TRY(volumes, volumesOf(snapped, options, warnings, progress));

    Document document{.palette = entries.finish(warnings)};
    for (const auto& [object, volume] : volumes) {
        const std::string& name = mesh.objects[object];
        TUFF_TRY(placed, transformed(volume, {.offset = snapped.corner}, progress));
        document.layers.emplace_back(Layer{.id = document.takeLayerId(),
                                           .name = name.empty() ? layerName : name,
                                           .content = VolumeContent{placed},
                                           .voxelSize = snapped.voxelSize});
    }
    return document;
}

} // namespace tuff
