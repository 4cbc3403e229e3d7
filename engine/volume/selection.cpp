#include "engine/volume/selection.hpp"

#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/transform.hpp"

namespace tuff {
namespace {

/// `neutral` is the uniform node that leaves the other side as it is; the opposite one wins outright.
template <class Operation>
Selection combineSets(const Selection& first, const Selection& second, const Node& neutral,
                      Operation operation) {
    return Selection::fromMarks(Combiner([&](const Node& a, const Node& b) -> std::optional<Node> {
        if (a.isUniform() || a == b) {
            return a == neutral ? b : a;
        }
        if (b.isUniform()) {
            return b == neutral ? a : b;
        }
        if (a.isBranch()) {
            return std::nullopt;
        }
        return Node::chunk(combineMasks(a.occupancy(), b.occupancy(), operation), Selection::mark);
    })(first.cells(), second.cells()));
}

Result<Volume> keepWhere(bool selected, const Volume& volume, const Selection& cells,
                         const Progress& progress) {
    return Combiner([=](const Node& voxels, const Node& mask) -> std::optional<Node> {
        if (voxels.isAir() || mask.isUniform()) {
            return mask.isAir() != selected ? voxels : Node();
        }
        if (mask.isBranch()) {
            return std::nullopt;
        }
        const ChunkMask kept = combineMasks(
            voxels.occupancy(), mask.occupancy(),
            [=](std::uint64_t solid, std::uint64_t marked) { return solid & (selected ? marked : ~marked); });
        if (voxels.isUniform() || voxels.values().size() == 1) {
            return Node::chunk(kept, voxels.isUniform() ? voxels.value() : voxels.values().front());
        }
        Chunk<Voxel> values;
        voxels.unpack(kept, values);
        return Node::chunk(values);
    })(volume, cells.cells(), progress);
}

/// Joins a set with its six shifted copies, `steps` times.
Result<Selection> withNeighbours(Selection cells, int steps,
                                 Selection (Selection::*join)(const Selection&) const, Progress& progress) {
    progress.start("Editing", std::size_t{6} * steps);
    for (; steps > 0 && !cells.empty(); --steps) {
        const Volume before = cells.cells();
        for (int side = 0; side < 6; ++side, progress.advance()) {
            TUFF_TRY(shifted,
                     transformed(before, {.offset = unitStep(side / 2) * (side % 2 * 2 - 1)}, progress));
            cells = (cells.*join)(Selection::fromMarks(shifted));
        }
    }
    return cells;
}

} // namespace

Selection Selection::without(const Selection& other) const {
    return fromMarks(outside(cells_, other, Progress()).value());
}

Result<Selection> occupancyOf(const Volume& volume, const Progress& progress) {
    return Combiner([](const Node& node, const Node&) {
               return node.isBranch() ? std::nullopt
                                      : std::optional(Node::chunk(node.occupancy(), Selection::mark));
           })(volume, Volume(), progress)
        .map(Selection::fromMarks);
}

Result<Volume> inside(const Volume& volume, const Selection& cells, const Progress& progress) {
    return keepWhere(true, volume, cells, progress);
}

Result<Volume> outside(const Volume& volume, const Selection& cells, const Progress& progress) {
    return keepWhere(false, volume, cells, progress);
}

Result<Selection> dilated(Selection cells, int steps, Progress& progress) {
    return withNeighbours(std::move(cells), steps, &Selection::united, progress);
}

Result<Selection> eroded(Selection cells, int steps, Progress& progress) {
    return withNeighbours(std::move(cells), steps, &Selection::intersected, progress);
}

Selection::Selection(const Box& box) : cells_(filled({}, box, mark)) {}

Selection Selection::fromMarks(Volume cells) {
    Selection selection;
    selection.cells_ = std::move(cells);
    return selection;
}

Selection Selection::united(const Selection& other) const {
    return combineSets(*this, other, Node(), std::bit_or());
}

Selection Selection::intersected(const Selection& other) const {
    return combineSets(*this, other, Node(mark), std::bit_and());
}

} // namespace tuff
