#include "engine/blocks/indexed_blocks.hpp"

#include "engine/blocks/catalogue.hpp"
#include "engine/blocks/editions.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/measure.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/volume_writer.hpp"

#include <unordered_map>

namespace tuff {
namespace {

/// Works out the properties that a block takes from its neighbours.
class Joiner {
public:
    explicit Joiner(const IndexedBlocks& blocks) : blocks_(blocks) {
        for (const IndexedBlocks::Entry& entry : blocks.entries) {
            kinds_.push_back(kindOf(entry.state));
        }
    }

    bool joins(std::size_t index) const {
        const BlockShape shape = kinds_[index].shape;
        const BlockState& state = blocks_.entries[index].state;
        return state.properties.contains(joinsNote) &&
               (hasSides(shape) || shape == BlockShape::Stairs || shape == BlockShape::Door ||
                (shape == BlockShape::Plant && state.value("half") == "upper"));
    }

    /// Whether a fence, a pane or a wall that came with its joints must reach out to a new one beside it.
    bool gainsJoint(Int3 cell, std::string_view side) const {
        const Int3 step = stepOfDirection(side).value_or(up);
        const Voxel beside = blocks_.cells.at(cell + step);
        const BlockShape shape = shapeAt(cell).value_or(BlockShape::Cube);
        return hasSides(shape) && beside.solid() && joins(IndexedBlocks::indexOf(beside)) &&
               offersJoint(cell, step, shape) &&
               (blocks_.at(cell)->state.value(side) == "false" ||
                blocks_.at(cell)->state.value(side) == "none");
    }

    BlockState reachingOut(Int3 cell) const {
        BlockState state = blocks_.at(cell)->state;
        for (const std::string_view side : compassNames) {
            if (gainsJoint(cell, side)) {
                state.properties[std::string(side)] = state.value(side) == "none" ? "low" : "true";
            }
        }
        return state;
    }

    BlockState joined(Int3 cell) const {
        BlockState state = blocks_.at(cell)->state;
        const BlockShape shape = shapeAt(cell).value_or(BlockShape::Cube);
        if (shape == BlockShape::Stairs) {
            state.properties.emplace("shape", cornerOf(state, cell));
        } else if (shape == BlockShape::Door) {
            joinDoor(state, cell);
        } else if (shape == BlockShape::Plant) {
            const IndexedBlocks::Entry* below = blocks_.at(cell - up);
            state.name = below && below->state.value("half") == "lower" ? below->state.name : state.name;
        } else {
            joinSides(state, cell, shape);
        }
        return state;
    }

private:
    static constexpr Int3 up{0, 1, 0};

    static bool hasSides(BlockShape shape) {
        return shape == BlockShape::Fence || shape == BlockShape::Pane || shape == BlockShape::Wall;
    }

    std::optional<BlockShape> shapeAt(Int3 cell) const {
        const Voxel voxel = blocks_.cells.at(cell);
        return voxel.solid() ? std::optional(kinds_[IndexedBlocks::indexOf(voxel)].shape) : std::nullopt;
    }

    /// Whether the block a step away has a full face or a joint for one of this shape.
    bool offersJoint(Int3 cell, Int3 step, BlockShape own) const {
        const std::optional<BlockShape> other = shapeAt(cell + step);
        if (!other) {
            return false;
        }
        const BlockState& state = blocks_.at(cell + step)->state;
        const Int3 facing = stepOfDirection(state.value("facing")).value_or(Int3(0));
        switch (*other) {
        case BlockShape::Cube:
            return !state.name.ends_with("_leaves") && state.name != "barrier";
        case BlockShape::Slab:
            return state.value("type") == "double";
        case BlockShape::Stairs:
            return facing == -step;
        case BlockShape::Gate:
            return own != BlockShape::Pane && facing * step == Int3(0);
        case BlockShape::Pane:
        case BlockShape::Wall:
            return own != BlockShape::Fence;
        default:
            return other == own;
        }
    }

    void joinSides(BlockState& state, Int3 cell, BlockShape shape) const {
        const bool isWall = shape == BlockShape::Wall;
        const bool covered = shapeAt(cell + up) == BlockShape::Cube;
        const std::array words{isWall ? "none" : "false", isWall ? "low" : "true", isWall ? "tall" : "true"};
        std::array<bool, compassNames.size()> sides{};
        for (std::size_t i = 0; i < sides.size(); ++i) {
            sides[i] = offersJoint(cell, stepOfDirection(compassNames[i]).value_or(up), shape);
            state.properties.emplace(compassNames[i], words[sides[i] ? 1 + static_cast<int>(covered) : 0]);
        }
        if (isWall) {
            const bool runsThrough = sides[0] == sides[2] && sides[1] == sides[3] && (sides[0] || sides[1]);
            const bool bearsPost = shapeAt(cell + up) == BlockShape::Torch;
            state.properties.emplace("up", runsThrough && !bearsPost ? "false" : "true");
        }
    }

    /// The way that the stairs in a cell face, if they are the same way up as `own`.
    Int3 facingOfStairs(Int3 cell, const BlockState& own) const {
        const IndexedBlocks::Entry* entry = blocks_.at(cell);
        return shapeAt(cell) == BlockShape::Stairs && entry->state.value("half") == own.value("half")
                   ? stepOfDirection(entry->state.value("facing")).value_or(Int3(0))
                   : Int3(0);
    }

    /// Stairs that run across the high side make an outer corner, and across the low side an inner one,
    /// unless a straight flight goes on beside them.
    std::string cornerOf(const BlockState& state, Int3 cell) const {
        const Int3 facing = facingOfStairs(cell, state);
        const Int3 left(facing.z, 0, -facing.x);
        for (const int side : {1, -1}) {
            const Int3 other = facingOfStairs(cell + side * facing, state);
            if (other != Int3(0) && (other == left || other == -left) &&
                facingOfStairs(cell - side * other, state) != facing) {
                return fmt::format("{}_{}", side > 0 ? "outer" : "inner", other == left ? "left" : "right");
            }
        }
        return "straight";
    }

    /// The lower half says which way a door faces and whether it is open, and the upper one has the hinge.
    void joinDoor(BlockState& state, Int3 cell) const {
        const auto isDoor = [&](Int3 other) { return shapeAt(other) == BlockShape::Door; };
        const bool onDoor = isDoor(cell - up) && !isDoor(cell - 2 * up);
        const bool upper =
            state.properties.emplace("half", onDoor ? "upper" : "lower").first->second == "upper";
        const Int3 other = upper ? cell - up : cell + up;
        for (const char* key : upper ? std::array{"facing", "open"} : std::array{"hinge", "powered"}) {
            if (isDoor(other) && blocks_.at(other)->state.properties.contains(key)) {
                state.properties[key] = blocks_.at(other)->state.value(key);
            }
        }
    }

    const IndexedBlocks& blocks_;
    std::vector<BlockKind> kinds_;
};

} // namespace

Result<IndexedBlocks> indexBlocks(const Volume& volume, const BlockTable& table, const Progress& progress) {
    IndexedBlocks blocks;
    std::unordered_map<std::uint32_t, Voxel> indices;
    for (const Voxel voxel : distinctVoxels(volume)) {
        const MinecraftBlock* block = table.find(voxel);
        indices[voxel.bits()] = block ? IndexedBlocks::voxelOf(blocks.entries.size()) : Voxel();
        if (block) {
            const BlockState state = BlockState::parse(block->state).value();
            blocks.entries.push_back({state, block->data, state.edition});
        }
    }
    TUFF_TRY(cells, mapVoxels(volume, [&](Voxel voxel) { return indices.at(voxel.bits()); }, progress));
    blocks.cells = cells;
    return blocks;
}

Result<IndexedBlocks> inJavaEdition(IndexedBlocks blocks, Progress& progress) {
    for (IndexedBlocks::Entry& entry : blocks.entries) {
        if (entry.state.edition != Edition::Java) {
            entry.state = asJava(entry.state);
            entry.state.properties[joinsNote] = "true";
        }
    }
    const Joiner joiner(blocks);
    std::vector<bool> joins(blocks.entries.size());
    for (std::size_t i = 0; i < joins.size(); ++i) {
        joins[i] = joiner.joins(i);
    }
    const auto joining = [&](Voxel voxel) { return joins[IndexedBlocks::indexOf(voxel)] ? voxel : Voxel(); };
    TUFF_TRY(unjoined, mapVoxels(blocks.cells, joining, progress));
    TUFF_TRY(chunks, listChunks(unjoined));

    IndexedBlocks result = blocks;
    VolumeWriter writer(blocks.cells);
    std::map<std::string, Voxel> known;
    const auto place = [&](Int3 cell, BlockState state) {
        const auto [own, isNew] = known.emplace(state.text(), IndexedBlocks::voxelOf(result.entries.size()));
        if (isNew) {
            result.entries.push_back({std::move(state)});
        }
        writer.setSparingly(cell, own->second);
    };
    const auto join = [&](Int3 cell) {
        place(cell, joiner.joined(cell));
        for (const std::string_view side : compassNames) {
            if (const Int3 other = cell - stepOfDirection(side).value_or(Int3(0));
                !unjoined.at(other).solid() && joiner.gainsJoint(other, side)) {
                place(other, joiner.reachingOut(other));
            }
        }
    };
    progress.start("Joining blocks", chunks.size());
    for (const ChunkId chunk : chunks) {
        unjoined.nodeAt({chunk.origin(), 0}).occupancy().forEach([&](int index) {
            join(chunk.origin() + cellOfIndex(index));
        });
        progress.advance();
        TUFF_CHECK(progress.status());
    }
    result.cells = writer.commit();
    return result;
}

} // namespace tuff
