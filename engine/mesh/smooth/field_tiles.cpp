#include "engine/mesh/smooth/field_tiles.hpp"

#include "engine/core/parallel.hpp"
#include "engine/mesh/volume_mesher.hpp"

namespace tuff {
namespace {

constexpr double mostRootTiles = 1 << 23;

Int3 dividedDown(Long3 value, std::int64_t divisor) {
    return glm::clamp(
        Long3(floorDivide(value.x, divisor), floorDivide(value.y, divisor), floorDivide(value.z, divisor)),
        Long3(-coordinateLimit), Long3(coordinateLimit));
}

struct TilePlanner {
    const Field& field;
    const FieldMeshPlan& plan;

    Extent extentOf(const Box& cubes) const { return {plan.sampleAt(cubes.min), plan.sampleAt(cubes.max)}; }

    /// A tile is also split for a finer level nearby, by a margin that leaves room for a tile of each level
    /// between. That needs no look at other tiles, so any part of a field can be meshed alone.
    bool isSplit(const FieldTile& tile) const {
        int margin = 0;
        for (int finer = tile.level - 1; finer >= 0; margin += FieldTile::edge << finer--) {
            if (!plan.levelOver || plan.levelOver(extentOf(tile.cells().grown(margin))) <= finer) {
                return true;
            }
        }
        return false;
    }

    void collect(FieldTile tile, std::vector<FieldTile>& out) const {
        if (!tile.cells().overlaps(plan.cubes) || field.classify(extentOf(tile.cells())) <= BoxClass::Air) {
            return;
        }
        if (isSplit(tile)) {
            for (int i = 0; i < 8; ++i) {
                collect({2 * tile.place + childCorner(i), tile.level - 1}, out);
            }
            return;
        }
        forEachCell({Int3(0), Int3(tile.level > 0 ? 3 : 0)}, [&](Int3 way) {
            tile.finer |=
                isSplit({tile.place + way - 1, tile.level}) ? 1U << (way.x + 3 * way.y + 9 * way.z) : 0U;
        });
        out.push_back(tile);
    }
};

} // namespace

Result<std::vector<FieldTile>> planTiles(const Field& field, const FieldMeshPlan& plan, Progress& progress) {
    const Extent support = field.support().value_or(Extent());
    const Box cubes = Box::spanning(dividedDown(support.low, plan.spacing.micrometres),
                                    dividedDown(support.high, plan.spacing.micrometres))
                          .grown(1 << plan.coarsest)
                          .clipped(plan.cubes);
    const int edge = FieldTile::edge << plan.coarsest;
    const Box roots =
        cubes.empty() ? Box() : Box::spanning(dividedDown(cubes.min, edge), dividedDown(cubes.max - 1, edge));
    if (roots.cellCount() > mostRootTiles) {
        return tooLargeAMesh();
    }
    const Int3 count = roots.size();
    std::vector<std::vector<FieldTile>> rows(static_cast<std::size_t>(count.x) * count.z);
    TUFF_CHECK(parallelFor("Finding the surface", rows.size(), progress, [&](std::size_t i) {
        for (int y = 0; y < count.y; ++y) {
            TilePlanner{field, plan}.collect({roots.min + Int3(i % count.x, y, i / count.x), plan.coarsest},
                                             rows[i]);
        }
    }));
    std::vector<FieldTile> tiles;
    for (const std::vector<FieldTile>& row : rows) {
        tiles.insert(tiles.end(), row.begin(), row.end());
    }
    return tiles;
}

} // namespace tuff
