#include "engine/sprite/shapes/heightmap.hpp"

namespace tuff {
namespace {

/// Grass, rock and snow, for a level from 0 to 1.
Rgb colourAtLevel(double level) {
    constexpr std::array ramp{Real3(58, 110, 60), Real3(112, 150, 72), Real3(150, 128, 92),
                              Real3(132, 126, 124), Real3(238, 240, 244)};
    const double place = level * (ramp.size() - 1);
    const std::size_t lower = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
    const glm::vec<3, std::uint8_t> colour(
        glm::round(glm::mix(ramp[lower], ramp[lower + 1], place - static_cast<double>(lower))));
    return {colour.r, colour.g, colour.b};
}

/// The pixel of a line of `to` that lies under the centre of a pixel of a line of `from`.
int stretched(int pixel, int from, int to) {
    return static_cast<int>((2 * pixel + 1) * std::int64_t{to} / (2 * from));
}

struct Column {
    int height = 0;
    Voxel voxel;
};

} // namespace

DeferredVolume raiseHeightmap(const Cutout& ground, const Raster<std::uint16_t>& brightness, int height,
                              const Cutout& colourMap) {
    constexpr std::int64_t white = 65'535;
    DeferredVolume deferred;
    Raster<Column> columns(ground.width, ground.height);
    Raster<Box> tiles((ground.width + chunkEdge - 1) / chunkEdge,
                      (ground.height + chunkEdge - 1) / chunkEdge);
    ground.forEach([&](int x, int y) {
        if (!ground.at(x, y).solid()) {
            return;
        }
        const auto top =
            static_cast<int>((brightness.at(x, y) * std::int64_t{height - 1} + white / 2) / white);
        const Voxel mapped = colourMap.at(stretched(x, ground.width, colourMap.width),
                                          stretched(y, ground.height, colourMap.height));
        const int z = ground.height - 1 - y;
        columns(x, z) = {top + 1, mapped.solid() ? mapped
                                                 : Voxel(ground.at(x, y).material(),
                                                         colourAtLevel(top / std::max(height - 1.0, 1.0)))};
        deferred.voxels += top + 1;
        Box& tile = tiles(x / chunkEdge, z / chunkEdge);
        tile = tile.joined(chunksOf(Box::spanning({x, 0, z}, {x, top, z})));
    });
    deferred.chunks = std::move(tiles.values);
    deferred.fill = [made = std::move(columns)](Int3 origin, Chunk<Voxel>& chunk) {
        forEachCell({origin, origin + Int3(chunkEdge, 1, chunkEdge)}, [&](Int3 cell) {
            const Column column = made.at(cell.x, cell.z);
            for (; cell.y < std::min(column.height, origin.y + chunkEdge); ++cell.y) {
                chunk[cell] = column.voxel;
            }
        });
    };
    return deferred;
}

} // namespace tuff
