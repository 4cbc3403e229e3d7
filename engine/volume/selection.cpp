#include "tuff/volume/selection.hpp"

#include "tuff/volume/combine.hpp"
#include "tuff/volume/fill.hpp"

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

} // namespace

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
