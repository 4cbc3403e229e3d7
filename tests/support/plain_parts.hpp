#pragma once

#include "engine/volume/connectivity.hpp"
#include "tests/support/plain_grid.hpp"

#include <algorithm>

namespace tuff::test {

/// Moves the connected part that holds `seed` out of a grid, cell by cell.
inline PlainGrid takePart(PlainGrid& grid, Int3 seed, Connectivity connectivity) {
    const int mostAxes = connectivity == Connectivity::Faces ? 1 : 3;
    PlainGrid part(grid.box());
    for (std::vector waiting{seed}; !waiting.empty();) {
        const Int3 cell = waiting.back();
        waiting.pop_back();
        if (!grid.at(cell).solid()) {
            continue;
        }
        part.set(cell, grid.at(cell));
        grid.set(cell, {});
        forEachCell({Int3(-1), Int3(2)}, [&](Int3 step) {
            if (step.x * step.x + step.y * step.y + step.z * step.z <= mostAxes &&
                grid.at(cell + step).solid()) {
                waiting.push_back(cell + step);
            }
        });
    }
    return part;
}

/// The connected parts, largest first.
inline std::vector<PlainGrid> plainParts(PlainGrid left, Connectivity connectivity) {
    std::vector<PlainGrid> parts;
    forEachCell(left.box(), [&](Int3 seed) {
        if (left.at(seed).solid()) {
            parts.push_back(takePart(left, seed, connectivity));
        }
    });
    std::ranges::stable_sort(parts, std::greater(), &PlainGrid::count);
    return parts;
}

} // namespace tuff::test
