#pragma once

#include "engine/volume/volume.hpp"

#include <vector>

namespace tuff {

/// Walks two nodes at one place in step, skipping shared subtrees. Where `visit(before, after, place)`
/// returns true above level 0, the walk enters the children.
template <class Visit>
void walkDifferences(const Node& before, const Node& after, NodePlace place, Visit&& visit) {
    if (before != after && visit(before, after, place) && place.level > 0) {
        for (int i = 0; i < 8; ++i) {
            walkDifferences(before.child(i), after.child(i), place.child(i), visit);
        }
    }
}

inline constexpr std::size_t mostChangedPlaces = std::size_t{1} << 21;

/// Disjoint places that cover every changed cell: each changed chunk, and each changed uniform node whole.
/// If that would be more than `limit` places, branches that contain changes are given instead.
std::vector<NodePlace> changedPlaces(const Volume& before, const Volume& after,
                                     std::size_t limit = mostChangedPlaces);

} // namespace tuff
