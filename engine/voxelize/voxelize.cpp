#include "engine/voxelize/voxelize.hpp"

#include "engine/core/parallel.hpp"
#include "engine/document/palette_mapping.hpp"
#include "engine/volume/transform.hpp"
#include "engine/volume/volume_writer.hpp"
#include "engine/voxelize/rays.hpp"
#include "engine/voxelize/thin_parts.hpp"

// Rays run through the cells' centres along all three axes. Each crossing gives a voxel beside it, which
// leaves no gap in the surface (Laine, "A Topological Approach to Voxelization", 2013), and the rays vote on
// what is inside (Nooruddin and Turk, "Simplification and Repair of Polygonal Models", 2003).
namespace tuff {
namespace {

/// A cell's votes from its three rays are the sum of these, by Stretch.
constexpr std::array<std::uint8_t, 4> votesFor{0, 2, 17, 1};

/// More rays say inside than outside, or all three say that a shell is inside out.
constexpr bool isInside(std::uint8_t votes) {
    return votes % 16 > 3 || votes / 16 == 3;
}

/// The first cell with its centre inside the shell or, if that is too thin for one, the cell at the crossing.
int cellOf(std::span<const Crossing> ray, std::size_t i) {
    const Crossing& crossing = ray[i];
    const int beyond = firstCentreFrom(crossing.depth);
    const std::size_t farSide = crossing.enters ? i + 1 : i - 1;
    if (farSide >= ray.size() || beyond != firstCentreFrom(ray[farSide].depth)) {
        return crossing.enters ? beyond : beyond - 1;
    }
    return (crossing.depth - (crossing.enters ? 0 : 1)) / subcellsPerCell;
}

/// A column of chunks, from the grid's floor to its top.
class Tile {
public:
    Tile(const SnappedMesh& mesh, Int3 corner)
        : mesh_(mesh),
          box_(Box{corner, corner + Int3(chunkEdge, mesh.size.y, chunkEdge)}.clipped({Int3(0), mesh.size})),
          chunks_(chunksOf(box_).size().y), ranks_(chunks_.size() * chunkCells, UINT32_MAX),
          votes_(ranks_.size()) {}

    void follow(const Rays& rays, int axis) {
        forEachCell(box_.slab(axis, box_.min[axis], box_.min[axis] + 1), [&](Int3 cell) {
            const std::span<const Crossing> ray = rays.through(cell);
            if (!ray.empty() && ray.front().after == Stretch::Unknown) {
                vote(cell, axis, 0, mesh_.size[axis], Stretch::Unknown);
            }
            const auto near =
                std::ranges::lower_bound(ray, (box_.min[axis] - 1) * subcellsPerCell, {}, &Crossing::depth);
            for (std::size_t i = std::max<std::ptrdiff_t>(near - ray.begin(), 1) - 1;
                 i < ray.size() && ray[i].depth <= (box_.max[axis] + 1) * subcellsPerCell; ++i) {
                cell[axis] = std::clamp(cellOf(ray, i), 0, mesh_.size[axis] - 1);
                paint(cell, axis, ray[i]);
                if (ray[i].after == Stretch::Inside || ray[i].after == Stretch::Inverted) {
                    vote(cell, axis, firstCentreFrom(ray[i].depth), firstCentreFrom(ray[i + 1].depth),
                         ray[i].after);
                }
            }
        });
    }

    /// A cell inside is as the nearest surface above it, or else below it, or else as `otherwise`.
    void fillInside(Voxel otherwise) {
        forEachCell(box_.slab(1, 0, 1), [&](Int3 cell) {
            cell.y = box_.max.y - 1;
            while (cell.y > 0 && !at(cell).solid()) {
                --cell.y;
            }
            Voxel nearest = at(cell).solid() ? at(cell) : otherwise;
            for (cell.y = box_.max.y - 1; cell.y >= 0; --cell.y) {
                Voxel& voxel = at(cell);
                if (voxel.solid()) {
                    nearest = voxel;
                } else if (isInside(votes_[indexOf(cell)])) {
                    voxel = nearest;
                }
            }
        });
    }

    /// Bottom first.
    std::vector<Node> pack() const {
        std::vector<Node> nodes(chunks_.size());
        std::ranges::transform(chunks_, nodes.begin(),
                               [](const Chunk<Voxel>& chunk) { return Node::chunk(chunk); });
        return nodes;
    }

private:
    static std::size_t indexOf(Int3 cell) { return cell.y / chunkEdge * chunkCells + cellIndex(cell); }
    Voxel& at(Int3 cell) { return chunks_[cell.y / chunkEdge][cell]; }

    void vote(Int3 cell, int axis, int from, int to, Stretch stretch) {
        for (cell[axis] = std::max(from, box_.min[axis]); cell[axis] < std::min(to, box_.max[axis]);
             ++cell[axis]) {
            votes_[indexOf(cell)] += votesFor[static_cast<int>(stretch)];
        }
    }

    /// A crossing that can be seen wins, then the nearest to the centre, and then the earliest in the file.
    void paint(Int3 cell, int axis, const Crossing& crossing) {
        if (!box_.contains(cell)) {
            return;
        }
        const std::uint32_t distance =
            std::abs(cell[axis] * subcellsPerCell + subcellsPerCell / 2 - crossing.depth) / 16;
        const std::uint32_t rank = (crossing.exposed ? 0 : 1U << 31) | distance << 26 | crossing.triangle;
        if (rank < ranks_[indexOf(cell)]) {
            const Voxel voxel =
                mesh_.voxelAt(crossing.triangle, weightsAt(mesh_.pointsOf(crossing.triangle), axis, cell));
            if (voxel.solid()) {
                at(cell) = voxel;
                ranks_[indexOf(cell)] = rank;
            }
        }
    }

    const SnappedMesh& mesh_;
    Box box_;
    std::vector<Chunk<Voxel>> chunks_;
    std::vector<std::uint32_t> ranks_;
    std::vector<std::uint8_t> votes_;
};

Result<Volume> followRays(const SnappedMesh& mesh, MeshFill fill, Progress& progress) {
    std::array<Result<Rays>, 3> rays;
    progress.start("Casting rays", 6 * mesh.source.triangles.size());
    parallelFor(3,
                [&](std::size_t axis) { rays[axis] = Rays::cast(mesh, static_cast<int>(axis), progress); });
    for (const Result<Rays>& cast : rays) {
        if (!cast) {
            return Failure(cast.error());
        }
    }

    const Int3 count = chunksOf({Int3(0), mesh.size}).size();
    const auto chunkAt = [&](std::size_t tile, std::size_t y) {
        return Int3(tile % count.x, y, tile / count.x);
    };
    const Voxel someVoxel = mesh.voxelAt(0, Real3(1.0 / 3));
    std::vector<std::vector<Node>> tiles(std::size_t(count.x) * count.z);
    TUFF_CHECK(parallelFor("Voxelizing", tiles.size(), progress, [&](std::size_t i) {
        Tile tile(mesh, chunkAt(i, 0) * chunkEdge);
        for (int axis = 0; axis < 3; ++axis) {
            tile.follow(*rays[axis], axis);
        }
        if (fill == MeshFill::Solid) {
            tile.fillInside(someVoxel);
        }
        tiles[i] = tile.pack();
    }));
    VolumeWriter writer;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        for (std::size_t y = 0; y < tiles[i].size(); ++y) {
            writer.setNode(NodePlace::ofChunk(chunkAt(i, y)), std::move(tiles[i][y]));
        }
    }
    return writer.commit();
}

} // namespace

Result<Document> voxelize(const TriangleMesh& mesh, const VoxelizeOptions& options, std::string layerName,
                          Warnings& warnings, Progress& progress) {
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
    TUFF_TRY(bulk, followRays(snapped, options.fill, progress));
    TUFF_TRY(whole, withThinParts(bulk, snapped, progress));
    TUFF_TRY(placed, transformed(whole, {.offset = snapped.corner}, progress));
    Document document{.palette = entries.finish(warnings)};
    document.layers.emplace_back(Layer{.id = document.takeLayerId(),
                                       .name = std::move(layerName),
                                       .content = VolumeContent{placed},
                                       .voxelSize = snapped.voxelSize});
    return document;
}

} // namespace tuff
