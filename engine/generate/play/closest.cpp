#include "engine/generate/play/closest.hpp"

// Branch and bound over both trees at once, and on into their chunks.
namespace tuff {
namespace {

/// The cells of a node that lie in a box, which is tight around them.
struct Part {
    const Node* node = nullptr;
    NodePlace place;
    Box box;
    bool full = false;

    static Part of(const Node& node, NodePlace place) {
        return {&node, place, node.bounds(place.level).moved(place.origin), node.isUniform()};
    }

    Part within(const Box& cells) const {
        const Box own = cells.moved(-place.origin);
        const ChunkMask& mask = node->occupancy();
        Box tight;
        int count = 0;
        for (int z = own.min.z; z < own.max.z; ++z) {
            for (int y = own.min.y; y < own.max.y; ++y) {
                if (const unsigned row = mask.row(y, z) & ((1U << own.max.x) - (1U << own.min.x)); row != 0) {
                    tight =
                        tight.joined({{std::countr_zero(row), y, z}, {std::bit_width(row), y + 1, z + 1}});
                    count += std::popcount(row);
                }
            }
        }
        return {node, place, tight.moved(place.origin), count == tight.cellCount()};
    }

    /// Unused ones are empty.
    std::array<Part, 8> pieces() const {
        std::array<Part, 8> pieces;
        if (node->isBranch()) {
            for (int i = 0; i < 8; ++i) {
                pieces[i] = of(node->child(i), place.child(i));
            }
        } else {
            const int axis = mainAxis(box.size());
            const int middle = box.min[axis] + box.size()[axis] / 2;
            pieces[0] = within(box.slab(axis, box.min[axis], middle));
            pieces[1] = within(box.slab(axis, middle, box.max[axis]));
        }
        return pieces;
    }
};

Gap between(const Box& from, const Box& to) {
    // Where the boxes overlap along an axis, the middle of the overlap.
    const Int3 middle = (glm::max(from.min, to.min) + glm::min(from.max, to.max) - 1) >> 1;
    Gap gap{glm::clamp(middle, from.min, from.max - 1), glm::clamp(middle, to.min, to.max - 1)};
    const Long3 span = gap.to - gap.from;
    gap.squaredLength = span.x * span.x + span.y * span.y + span.z * span.z;
    return gap;
}

void search(const Part& from, const Part& to, Gap& best, const Progress& progress) {
    if (from.full && to.full) {
        best = between(from.box, to.box);
        return;
    }
    const bool splitsFrom = to.full || (!from.full && from.box.cellCount() >= to.box.cellCount());
    const std::array<Part, 8> pieces = (splitsFrom ? from : to).pieces();
    std::array<std::pair<std::int64_t, int>, 8> order;
    for (int i = 0; i < 8; ++i) {
        const Box& box = pieces[i].box;
        order[i] = {box.empty() ? INT64_MAX : between(box, (splitsFrom ? to : from).box).squaredLength, i};
    }
    std::ranges::sort(order);
    for (const auto& [least, i] : order) {
        if (least < best.squaredLength && !progress.cancelled()) {
            search(splitsFrom ? pieces[i] : from, splitsFrom ? to : pieces[i], best, progress);
        }
    }
}

} // namespace

Gap closestCells(const Selection& from, const Selection& to, const Progress& progress) {
    const auto whole = [](const Volume& cells) {
        return Part::of(cells.root(), NodePlace::ofRoot(cells.level()));
    };
    Gap best;
    search(whole(from.cells()), whole(to.cells()), best, progress);
    return best;
}

} // namespace tuff
