#pragma once

#include "engine/fracture/geometry.hpp"
#include "engine/volume/selection.hpp"

namespace tuff {

/// The cells of one row along x, from `begin` up to, but not including, `end`.
struct CellRun {
    int z = 0;
    int y = 0;
    int begin = 0;
    int end = 0;

    std::strong_ordering operator<=>(const CellRun&) const = default;
};

/// A run-length encoded set of cells, sorted and without overlaps. A plane cuts it at the cost of its
/// surface.
using CellRuns = std::vector<CellRun>;

/// A volume's solid cells as runs. Fails if there are too many.
Result<CellRuns> runsOf(const Volume& volume, const Progress& progress);
CellRuns runsOf(const Box& box);
/// The runs may be in any order.
Selection selectionOf(const CellRuns& runs);

/// The cells whose centres lie in a solid or on its surface, and the others.
std::array<CellRuns, 2> split(const CellRuns& runs, const ConvexSolid& solid);

/// Calls `visit(lower, higher, axis)` with the places of each two runs that share faces across an axis.
template <class Runs, class Visit>
void forEachTouching(const Runs& runs, Visit visit) {
    const auto scan = [&](std::size_t& first, std::size_t higher, int axis) {
        const CellRun& run = runs[higher];
        const std::pair row(run.z - (axis == 2 ? 1 : 0), run.y - (axis == 1 ? 1 : 0));
        const auto rowOf = [&](std::size_t i) { return std::pair(runs[i].z, runs[i].y); };
        while (rowOf(first) < row || (rowOf(first) == row && runs[first].end <= run.begin)) {
            ++first;
        }
        for (std::size_t lower = first; rowOf(lower) == row && runs[lower].begin < run.end; ++lower) {
            visit(lower, higher, axis);
        }
    };
    std::size_t below = 0;
    std::size_t behind = 0;
    for (std::size_t i = 1; i < runs.size(); ++i) {
        if (runs[i - 1].end == runs[i].begin && runs[i - 1].y == runs[i].y && runs[i - 1].z == runs[i].z) {
            visit(i - 1, i, 0);
        }
        scan(below, i, 1);
        scan(behind, i, 2);
    }
}

/// Calls `visit(lower, higher)` with the places of each two runs of different rows that share at least a
/// corner.
template <class Runs, class Visit>
void forEachAdjacent(const Runs& runs, Visit visit) {
    const auto rowOf = [&](std::size_t i) { return std::pair(runs[i].z, runs[i].y); };
    for (const auto& [backZ, backY] : {std::pair(0, 1), {1, -1}, {1, 0}, {1, 1}}) {
        std::size_t first = 0;
        for (std::size_t higher = 1; higher < runs.size(); ++higher) {
            const CellRun& run = runs[higher];
            const std::pair row(run.z - backZ, run.y - backY);
            while (rowOf(first) < row || (rowOf(first) == row && runs[first].end < run.begin)) {
                ++first;
            }
            for (std::size_t lower = first; rowOf(lower) == row && runs[lower].begin <= run.end; ++lower) {
                visit(lower, higher);
            }
        }
    }
}

} // namespace tuff
