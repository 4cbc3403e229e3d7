#include "engine/generate/play/player.hpp"

#include "engine/core/text.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/per_cell.hpp"

namespace tuff {
namespace {

/// The cells of a chunk for which the cell `shift` further along an axis is set too. `shift` is 1 to 16.
ChunkMask withCellAhead(const ChunkMask& own, const ChunkMask& next, int axis, int shift) {
    ChunkMask kept;
    for (int z = 0; z < chunkEdge; ++z) {
        for (int y = 0; y < chunkEdge; ++y) {
            const Int3 ahead = Int3(0, y, z) + unitStep(axis) * shift;
            const ChunkMask& holder = ahead[axis] < chunkEdge ? own : next;
            const unsigned row = axis == 0 ? (own.row(y, z) | unsigned{next.row(y, z)} << chunkEdge) >> shift
                                           : holder.row(ahead.y & 15, ahead.z & 15);
            kept.addToRow(y, z, static_cast<std::uint16_t>(own.row(y, z) & row));
        }
    }
    return kept;
}

} // namespace

Int3 Player::cells(Length voxelSize) const {
    const auto count = [&](double metres) {
        const std::int64_t whole =
            -floorDivide(-Length::fromMetres(metres).micrometres, voxelSize.micrometres);
        return static_cast<int>(std::clamp<std::int64_t>(whole, 1, coordinateLimit));
    };
    return {count(width), count(height), count(width)};
}

Status Player::checkSize(Length voxelSize) const {
    const Int3 size = cells(voxelSize);
    if (std::max(size.x, size.y) <= largest) {
        return {};
    }
    return failUsage(
        "<player_{}> cannot be {} m with voxels of {} m; it takes up to {} voxels, which is {:g} m",
        size.y > largest ? "height" : "width", size.y > largest ? height : width, voxelSize.metres(), largest,
        largest * voxelSize.metres());
}

Result<Selection> obstaclesIn(const Volume& volume, const MaterialSet& liquids, const Progress& progress) {
    const auto isLiquid = [&](Voxel voxel) { return liquids[voxel.material()]; };
    return Combiner([&](const Node& node, const Node& air) -> std::optional<Node> {
               if (node.isChunk() && std::ranges::none_of(node.values(), isLiquid)) {
                   return Node::chunk(node.occupancy(), Selection::mark);
               }
               return combineCells(node, air, [&](Voxel voxel, Voxel) {
                   return voxel.solid() && !isLiquid(voxel) ? Selection::mark : Voxel();
               });
           })(volume, Volume(), progress)
        .map(Selection::fromMarks);
}

Result<Selection> placesFor(Selection open, Int3 size, Progress& progress) {
    for (int axis = 0; axis < 3; ++axis) {
        // Each step nearly doubles the length that is known to be open.
        for (int length = 1; length < size[axis];) {
            const int shift = std::min({length, size[axis] - length, chunkEdge});
            const Volume cells = open.cells();
            const auto shrink = [&](ChunkId chunk) {
                const Node& own = cells.nodeAt({chunk.origin(), 0});
                const Node& next = cells.nodeAt({chunk.origin() + unitStep(axis) * chunkEdge, 0});
                return own.isUniform() && own == next
                           ? own
                           : Node::chunk(withCellAhead(own.occupancy(), next.occupancy(), axis, shift),
                                         Selection::mark);
            };
            TUFF_TRY(chunks, listChunks(cells));
            TUFF_TRY(shrunk, rebuildChunks({}, chunks, shrink, progress));
            open = Selection::fromMarks(shrunk);
            length += shift;
        }
    }
    return open;
}

} // namespace tuff
