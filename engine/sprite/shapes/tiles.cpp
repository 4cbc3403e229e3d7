#include "engine/sprite/shapes/tiles.hpp"

#include "engine/sprite/cutout.hpp"

namespace tuff {
namespace {

/// The top shows the whole picture, and then the front, the back and the sides show what it leaves of them.
Voxel blockVoxel(const Cutout& tile, Int3 size, Int3 cell) {
    const int fromFront = size.z - 1 - cell.z;
    if (cell.y == size.y - 1) {
        return tile.at(cell.x, fromFront % tile.height);
    }
    if (fromFront == 0 || cell.z == 0) {
        return tile.at(fromFront == 0 ? cell.x : size.x - 1 - cell.x, cell.y);
    }
    return tile.at((2 * cell.x < size.x ? cell.z : fromFront) % tile.width, cell.y);
}

} // namespace

Box tileBox(const Cutout& tile, TileShape shape, std::optional<int> depth) {
    const bool flat = shape == TileShape::Flat;
    const int deep = std::max(depth.value_or(flat ? 1 : tile.width), 1);
    return {Int3(0), flat ? Int3(tile.width, deep, tile.height) : Int3(tile.width, tile.height, deep)};
}

DeferredVolume shapeTile(const Cutout& tile, TileShape shape, std::optional<int> depth) {
    const Box box = tileBox(tile, shape, depth);
    const Int3 size = box.size();
    const std::uint64_t pixels = solidCountOf(tile);
    // A tile with holes, such as a slope, has no picture for its other sides.
    const bool block = shape == TileShape::Block && pixels == tile.values.size();
    return DeferredVolume::ofCells(
        box, pixels * (shape == TileShape::Flat ? size.y : size.z), [=](Int3 cell) {
            if (block) {
                return blockVoxel(tile, size, cell);
            }
            return tile.at(cell.x, shape == TileShape::Flat ? size.z - 1 - cell.z : cell.y);
        });
}

} // namespace tuff
