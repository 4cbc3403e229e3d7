#pragma once

#include "engine/volume/volume.hpp"

#include <vector>

namespace tuff {

/// walkDifferences for the children of two nodes. It recurses only into branches, as most nodes are leaves.
template <class Visit>
void walkChildDifferences(const Node& before, const Node& after, const NodePlace& place, Visit& visit) {
    for (int i = 0; i < 8; ++i) {
        const Node& was = before.child(i);
        const Node& is = after.child(i);
        if (was != is && visit(was, is, place.child(i)) && place.level > 1) {
            walkChildDifferences(was, is, place.child(i), visit);
        }
    }
}

/// Walks two nodes at one place in step, skipping shared subtrees. Where `visit(before, after, place)`
/// returns true above level 0, the walk enters the children.
template <class Visit>
void walkDifferences(const Node& before, const Node& after, NodePlace place, Visit&& visit) {
    if (before != after && visit(before, after, place) && place.level > 0) {
        walkChildDifferences(before, after, place, visit);
    }
}

inline constexpr std::size_t mostChangedPlaces = std::size_t{1} << 21;

/// Disjoint places that cover every changed cell: each changed chunk, and each changed uniform node whole.
/// If that would be more than `limit` places, branches that contain changes are given instead.
std::vector<NodePlace> changedPlaces(const Volume& before, const Volume& after,
                                     std::size_t limit = mostChangedPlaces);

} // namespace tuff
