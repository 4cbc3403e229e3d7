#include "engine/volume/diff.hpp"

namespace tuff {

std::vector<NodePlace> changedPlaces(const Volume& before, const Volume& after, std::size_t limit) {
    const NodePlace top = NodePlace::ofRoot(std::max(before.level(), after.level()));
    const Node oldRoot = before.rootAt(top.level);
    const Node newRoot = after.rootAt(top.level);

    std::vector<NodePlace> places;
    for (int finest = 0;; finest += 2) {
        const auto visit = [&](const Node& was, const Node& is, NodePlace place) {
            if (places.size() > limit) {
                return false;
            }
            // Air is the absence of a node, so an erased branch is reported by what it held.
            if (place.level <= finest || (is.isUniform() && (was.isUniform() || !is.isAir()))) {
                places.push_back(place);
                return false;
            }
            return true;
        };
        places.clear();
        walkChildDifferences(oldRoot, newRoot, top, visit);
        if (places.size() <= std::max<std::size_t>(limit, 8)) {
            return places;
        }
    }
}

} // namespace tuff
