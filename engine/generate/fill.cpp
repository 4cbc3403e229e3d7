#include "engine/generate/fill.hpp"

#include "engine/core/parallel.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/volume_writer.hpp"

namespace tuff {
namespace {

static_assert(blockEdge == chunkEdge && sizeof(VoxelBits) == sizeof(Voxel));

/// A thread takes a node of this level at a time.
constexpr int tileLevel = 2;

struct Filler {
    const Field& field;
    Box cells;
    Length voxelSize;
    FieldMaterialIds ids;
    const Progress& progress;

    Long3 centreOf(Int3 cell) const {
        return Long3(cell) * voxelSize.micrometres + voxelSize.micrometres / 2;
    }

    Node fill(NodePlace place, BoxClass known) const {
        const Box part = place.box().clipped(cells);
        if (part.empty() || progress.cancelled()) {
            return {};
        }
        const Extent extent{centreOf(part.min), centreOf(part.max - 1)};
        if (known != BoxClass::Solid) {
            known =
                field.support().value_or(extent).overlaps(extent) ? field.classify(extent) : BoxClass::Air;
        }
        if (known == BoxClass::Air) {
            return {};
        }
        if (const auto even = known == BoxClass::Solid ? field.evenPaint(extent, ids) : std::nullopt) {
            const Voxel voxel = Voxel::fromBits(*even);
            return part == place.box() ? Node(voxel) : filled({}, part, voxel).subtreeAt(place);
        }
        return place.level == 0
                   ? chunk(place, known)
                   : buildBranch(place.level, [&](int i) { return fill(place.child(i), known); });
    }

    Node chunk(NodePlace place, BoxClass known) const {
        const Lattice lattice{centreOf(place.origin), Long3(voxelSize.micrometres)};
        Samples<float> density;
        if (known == BoxClass::Solid) {
            density.values.fill(-densityLimit);
        } else {
            field.density(lattice, Precision::Sign, density);
        }
        for (int i = 0; i < chunkCells && !cells.contains(place.box()); ++i) {
            density.values[i] =
                cells.contains(place.origin + cellOfIndex(i)) ? density.values[i] : densityLimit;
        }
        Samples<VoxelBits> paint;
        field.paint(lattice, density, ids, paint);
        return Node::chunk(std::bit_cast<Chunk<Voxel>>(paint.values));
    }
};

} // namespace

Result<Volume> fillFromField(const Field& field, const Box& cells, Length voxelSize,
                             const FieldMaterialIds& ids, Progress& progress) {
    constexpr int shift = tileLevel + 4;
    std::vector<NodePlace> tiles;
    forEachCell(cells.empty() ? Box() : Box::spanning(cells.min >> shift, (cells.max - 1) >> shift),
                [&](Int3 tile) { tiles.push_back({tile * nodeEdge(tileLevel), tileLevel}); });
    const Filler filler{field, cells, voxelSize, ids, progress};
    std::vector<Node> nodes(tiles.size());
    try {
        TUFF_CHECK(parallelFor("Generating", tiles.size(), progress,
                               [&](std::size_t i) { nodes[i] = filler.fill(tiles[i], BoxClass::Unknown); }));
    } catch (const FieldFailure& failure) {
        return Failure(failure.error);
    }
    VolumeWriter writer;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        writer.setNode(tiles[i], std::move(nodes[i]));
    }
    return writer.commit();
}

} // namespace tuff
