#include "engine/generate/play/playable.hpp"

#include "engine/core/disjoint_sets.hpp"
#include "engine/core/parallel.hpp"
#include "engine/generate/play/closest.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/islands.hpp"
#include "engine/volume/volume_writer.hpp"

namespace tuff {
namespace {

/// Largest first.
Result<std::vector<Selection>> partsOf(const Selection& cells, Progress& progress) {
    std::vector<Selection> parts;
    const auto collect = [&](const Island& island) {
        parts.push_back(island.toSelection());
        return Status();
    };
    TUFF_CHECK(forEachIsland(cells, collect, progress));
    std::ranges::stable_sort(parts, std::greater(),
                             [](const Selection& part) { return part.cells().solidCount(); });
    return parts;
}

/// A voxel that touches a sealed space: one below it if there is any.
Voxel wallOf(const Selection& space, const Volume& volume) {
    Voxel found;
    for (const Int3 step : {Int3(0, -1, 0), {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
        walk(space.cells(), [&](const Node& node, NodePlace place) {
            if (!found.solid() && place.level == 0) {
                node.occupancy().forEach([&](int index) {
                    const Int3 beside = place.origin + cellOfIndex(index) + step;
                    found = found.solid() || space.contains(beside) ? found : volume.at(beside);
                });
            }
            return !found.solid() && !node.isAir();
        });
    }
    return found;
}

Result<Volume> withSmallSpacesFilled(const Volume& volume, const Selection& open, const Selection& places,
                                     double smallest, Progress& progress) {
    TUFF_TRY(spaces, partsOf(open, progress));
    Volume plugs;
    bool keptOne = false;
    for (const Selection& space : spaces) {
        const bool largeEnough = !keptOne || static_cast<double>(space.cells().solidCount()) >= smallest;
        if (largeEnough && !space.intersected(places).empty()) {
            keptOne = true;
            continue;
        }
        TUFF_TRY(plug, inside(filled({}, space.cells().bounds(), wallOf(space, volume)), space, progress));
        TUFF_TRY(all, overlay(plug, plugs, progress));
        plugs = all;
    }
    return overlay(plugs, volume, progress);
}

/// What the player sweeps along a gap, with a voxel to spare at its sides and above.
Volume withPassage(Volume marks, const Gap& gap, Int3 size, const Box& limits) {
    const Long3 span = glm::abs(gap.to - gap.from);
    for (Long3 done(0);;) {
        const Int3 place = gap.from + Int3(done) * glm::sign(gap.to - gap.from);
        marks = filled(marks, Box{place - Int3(1, 0, 1), place + size + 1}.clipped(limits), Selection::mark);
        if (done == span) {
            return marks;
        }
        // The axis that is furthest behind takes the next step.
        int next = mainAxis(span - done);
        for (int axis = 0; axis < 3; ++axis) {
            next = (2 * done[axis] + 1) * span[next] < (2 * done[next] + 1) * span[axis] ? axis : next;
        }
        ++done[next];
    }
}

/// One round of Borůvka's algorithm: each part but the largest is joined to its nearest.
Result<Selection> passagesAmong(const std::vector<Selection>& parts, const Selection& all, Int3 size,
                                const Box& limits, Progress& progress) {
    std::vector<Gap> gaps(parts.size());
    std::vector<std::size_t> nearest(parts.size());
    TUFF_CHECK(parallelFor("Joining caves", parts.size() - 1, progress, [&](std::size_t number) {
        const Gap& gap = gaps[number + 1] =
            closestCells(parts[number + 1], all.without(parts[number + 1]), progress);
        nearest[number + 1] =
            std::ranges::find_if(parts,
                                 [&](const Selection& part) {
                                     return part.cells().bounds().contains(gap.to) && part.contains(gap.to);
                                 }) -
            parts.begin();
    }));
    DisjointSets joined(parts.size());
    Volume marks;
    for (std::size_t part = 1; part < parts.size(); ++part) {
        TUFF_CHECK(progress.status());
        marks = joined.join(part, nearest[part]) ? withPassage(marks, gaps[part], size, limits) : marks;
    }
    return Selection::fromMarks(marks);
}

} // namespace

Result<Selection> specksIn(const Selection& solid, int size, Progress& progress) {
    TUFF_TRY(parts, partsOf(solid, progress));
    Selection specks;
    for (std::size_t i = 1; i < parts.size(); ++i) {
        specks = std::cmp_less(parts[i].cells().solidCount(), size) ? specks.united(parts[i]) : specks;
    }
    return specks;
}

Result<Volume> withoutSpecks(const Volume& volume, const PlayRules& rules, Progress& progress) {
    if (rules.speckSize <= 1) {
        return volume;
    }
    TUFF_TRY(solid, obstaclesIn(volume, rules.liquids, progress));
    TUFF_TRY(specks, specksIn(solid, rules.speckSize, progress));
    return outside(volume, specks.without(rules.spared).intersected(Selection(rules.within)), progress);
}

Result<Volume> madePlayable(Volume volume, const PlayRules& rules, Progress& progress) {
    // Carving may loosen a speck or open a nook, so this goes on until nothing is left to do.
    for (bool first = true;; first = false) {
        TUFF_TRY(tidy, withoutSpecks(volume, rules, progress));
        TUFF_TRY(solid, obstaclesIn(tidy, rules.liquids, progress));
        const Selection open = Selection(rules.within).without(solid);
        TUFF_TRY(places, placesFor(open, rules.playerSize, progress));
        if (places.empty()) {
            return fail("a player {} voxels wide and {} tall fits nowhere; make the player smaller or the "
                        "caves larger",
                        rules.playerSize.x, rules.playerSize.y);
        }
        if (first) {
            TUFF_TRY(plugged, withSmallSpacesFilled(tidy, open, places, rules.smallestRoom, progress));
            TUFF_TRY(plugs, obstaclesIn(plugged, rules.liquids, progress));
            tidy = plugged;
            places = places.without(plugs);
        }
        TUFF_TRY(parts, partsOf(places, progress));
        if (parts.size() == 1) {
            return tidy;
        }
        // Staying within the open space's own box, no passage breaks a seal.
        TUFF_TRY(passages, passagesAmong(parts, places, rules.playerSize, open.cells().bounds(), progress));
        TUFF_TRY(rock, obstaclesIn(tidy, rules.liquids, progress));
        TUFF_TRY(carved, outside(tidy, passages.intersected(rock), progress));
        volume = carved;
    }
}

} // namespace tuff
