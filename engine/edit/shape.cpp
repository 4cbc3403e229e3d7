#include "engine/edit/shape.hpp"

#include "engine/volume/fill.hpp"

namespace tuff {
namespace {

/// The cell of `cells` that is in the shape if any is.
Int3 likeliestCell(const Shape& shape, const Box& cells) {
    const Int3 towardsBase = shape.kind == ShapeKind::Cone ? -shape.direction * shape.box.size() : Int3(0);
    return glm::clamp(((shape.box.min + shape.box.max) >> 1) + towardsBase, cells.min, cells.max - 1);
}

/// The last x on the way from `inside` to `end` that is in the shape.
int reach(const Shape& shape, Int3 inside, int end) {
    while (inside.x != end) {
        const int step = end > inside.x ? 1 : -1;
        const Int3 probe(inside.x + (end - inside.x + step) / 2, inside.y, inside.z);
        if (shape.contains(probe)) {
            inside = probe;
        } else {
            end = probe.x - step;
        }
    }
    return end;
}

Node addToChunk(const Node& node, const Shape& shape, NodePlace place) {
    ChunkMask mask = node.occupancy();
    const Box part = shape.box.clipped(place.box());
    const int middle = likeliestCell(shape, part).x;
    for (int z = part.min.z; z < part.max.z; ++z) {
        for (int y = part.min.y; y < part.max.y; ++y) {
            if (const Int3 cell(middle, y, z); shape.contains(cell)) {
                const int first = reach(shape, cell, part.min.x) & 15;
                const int last = reach(shape, cell, part.max.x - 1) & 15;
                mask.addToRow(y & 15, z & 15, static_cast<std::uint16_t>((2 << last) - (1 << first)));
            }
        }
    }
    return Node::chunk(mask, Selection::mark);
}

Node add(const Node& node, const Shape& shape, NodePlace place, const Progress& progress) {
    const Coverage coverage = shape.classify(place.box());
    if (coverage == Coverage::Outside || node == Node(Selection::mark) || progress.cancelled()) {
        return node;
    }
    if (coverage == Coverage::Inside) {
        return Node(Selection::mark);
    }
    if (place.level == 0) {
        return addToChunk(node, shape, place);
    }
    return buildBranch(place.level,
                       [&](int i) { return add(node.child(i), shape, place.child(i), progress); });
}

} // namespace

bool Shape::contains(Int3 cell) const {
    if (kind == ShapeKind::Cube || !box.contains(cell)) {
        return box.contains(cell);
    }
    const Real3 size = box.size();
    const Real3 across = kind == ShapeKind::Sphere ? Int3(1) : 1 - glm::abs(direction);
    const auto squared = [&](Real3 halves) {
        const Real3 p = halves / size * across;
        return p.x * p.x + p.y * p.y + p.z * p.z;
    };
    double radius = 1;
    if (kind == ShapeKind::Cone) {
        const int axis = mainAxis(direction);
        radius =
            (direction[axis] > 0 ? box.max[axis] - cell[axis] : cell[axis] - box.min[axis] + 1) / size[axis];
    }
    // The middle cells always count, so that a slender cone reaches its tip.
    return squared(2 * (cell - box.min) + 1 - box.size()) <=
           std::max(radius * radius, squared(1 - box.size() % 2));
}

Coverage Shape::classify(const Box& cells) const {
    const Box part = cells.clipped(box);
    if (part.empty() || !contains(likeliestCell(*this, part))) {
        return Coverage::Outside;
    }
    for (int corner = 0; corner < 8; ++corner) {
        if (!contains(cells.min + childCorner(corner) * (cells.size() - 1))) {
            return Coverage::Partial;
        }
    }
    return Coverage::Inside;
}

Result<Selection> withShape(const Selection& selection, const Shape& shape, const Progress& progress) {
    const Volume& cells = selection.cells();
    if (shape.kind == ShapeKind::Cube) {
        return Selection::fromMarks(filled(cells, shape.box, Selection::mark));
    }
    const int level = std::max(cells.level(), Volume::levelHolding(shape.box));
    Node root = add(cells.rootAt(level), shape, NodePlace::ofRoot(level), progress);
    TUFF_CHECK(progress.status());
    return Selection::fromMarks({std::move(root), level});
}

std::vector<Int3> cellsAlong(Int3 from, Int3 to) {
    const Long3 length(glm::abs(to - from));
    Long3 taken(0);
    std::vector<Int3> cells{from};
    while (from != to) {
        // Step on the axis whose next cell border, at (taken + 1/2) / length, comes first.
        int next = -1;
        for (int axis = 0; axis < 3; ++axis) {
            if (taken[axis] < length[axis] &&
                (next < 0 || (2 * taken[axis] + 1) * length[next] < (2 * taken[next] + 1) * length[axis])) {
                next = axis;
            }
        }
        ++taken[next];
        from[next] += to[next] > from[next] ? 1 : -1;
        cells.push_back(from);
    }
    return cells;
}

} // namespace tuff
