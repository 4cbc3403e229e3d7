#include "engine/voxelize/shells.hpp"

#include "engine/core/parallel.hpp"
#include "engine/volume/volume_writer.hpp"
#include "engine/voxelize/thin_parts.hpp"
#include "engine/voxelize/tile.hpp"

namespace tuff {
namespace {

struct PackedTile {
    std::vector<Node> voxels;
    VoxelizedTile::Marks owned;
    VoxelizedTile::Marks exposed;
};

/// Row by row.
Result<std::vector<PackedTile>> followRays(const SnappedMesh& mesh, const ShellOptions& options,
                                           std::size_t& crossings, Progress& progress) {
    std::array<Result<Rays>, 3> rays;
    progress.start("Casting rays", 6 * mesh.triangles.size());
    parallelFor(3,
                [&](std::size_t axis) { rays[axis] = Rays::cast(mesh, static_cast<int>(axis), progress); });
    for (const Result<Rays>& cast : rays) {
        if (!cast) {
            return Failure(cast.error());
        }
        crossings += cast->crossingCount();
    }
    std::optional<ColourAverager> averager;
    if (options.sampling == ColourSampling::Average && !hasOneColour(mesh)) {
        averager.emplace(mesh, std::max(crossings, options.crossingsInAll), progress);
    }

    const Int3 count = chunksOf({Int3(0), mesh.size}).size();
    const Voxel someVoxel = mesh.voxelAt(0, Real3(1.0 / 3));
    std::vector<PackedTile> tiles(std::size_t(count.x) * count.z);
    TUFF_CHECK(parallelFor("Voxelizing", tiles.size(), progress, [&](std::size_t i) {
        VoxelizedTile tile(mesh, Int3(i % count.x, 0, i / count.x) * chunkEdge);
        for (int axis = 0; axis < 3; ++axis) {
            tile.follow(*rays[axis], axis);
        }
        if (averager) {
            tile.averageColours(*averager, progress);
        }
        if (options.fill == MeshFill::Solid) {
            tile.fillInside(*rays[1], someVoxel);
        }
        tiles[i].voxels = tile.pack();
        if (options.findOwners) {
            tiles[i].owned = tile.markOwners(false);
            tiles[i].exposed = tile.markOwners(true);
        }
    }));
    return tiles;
}

using WritersByObject = std::map<std::uint32_t, VolumeWriter>;

CellsByObject committed(WritersByObject& writers) {
    CellsByObject cells;
    for (auto& [object, writer] : writers) {
        cells[object] = Selection::fromMarks(writer.commit());
    }
    return cells;
}

} // namespace

Result<VoxelizedShells> voxelizeShells(const SnappedMesh& mesh, const ShellOptions& options,
                                       Progress& progress) {
    std::size_t crossings = 0;
    TUFF_TRY(tiles, followRays(mesh, options, crossings, progress));
    const int tilesAlongX = chunksOf({Int3(0), mesh.size}).size().x;
    VolumeWriter voxels;
    WritersByObject owned;
    WritersByObject exposed;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const auto placeOf = [&](std::size_t y) {
            return NodePlace::ofChunk(Int3(i % tilesAlongX, y, i / tilesAlongX));
        };
        for (std::size_t y = 0; y < tiles[i].voxels.size(); ++y) {
            voxels.setNode(placeOf(y), tiles[i].voxels[y]);
        }
        for (const auto& [place, node] : tiles[i].owned) {
            owned[place.first].setNode(placeOf(place.second), node);
        }
        for (const auto& [place, node] : tiles[i].exposed) {
            exposed[place.first].setNode(placeOf(place.second), node);
        }
    }
    TUFF_TRY(thin, findThinParts(voxels.commit(), mesh, progress));
    for (const ThinCell& cell : thin) {
        voxels.setSparingly(cell.cell, cell.voxel);
        if (options.findOwners) {
            owned[cell.object].setSparingly(cell.cell, Selection::mark);
        }
    }
    return VoxelizedShells{voxels.commit(), crossings, committed(owned), committed(exposed)};
}

} // namespace tuff
