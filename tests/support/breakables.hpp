#pragma once

#include "engine/fracture/cutting.hpp"
#include "tests/support/plain_grid.hpp"

namespace tuff::test {

/// Solid, hollow and concave. Each is connected, lies across the origin, and has three colours in stripes.
inline std::vector<PlainGrid> modelsToBreak() {
    const Box box{{-5, -3, -2}, {7, 7, 5}};
    std::vector models(3, PlainGrid(box));
    forEachCell(box, [&](Int3 cell) {
        const Voxel voxel =
            std::array{red, green, blue}[((cell.x + 8) / 3 + (cell.y + 8) / 4 + (cell.z + 8) / 5) % 3];
        const bool inArch = std::abs(cell.x) < 3 && cell.y < 2;
        const bool overStairs = cell.y + cell.z > 6 && cell.x < 4;
        models[0].set(cell, voxel);
        models[1].set(cell, box.grown(-1).contains(cell) ? Voxel() : voxel);
        models[2].set(cell, inArch || overStairs ? Voxel() : voxel);
    });
    return models;
}

inline Fracture broken(const Volume& volume, const BreakOptions& options, Warnings* warnings = nullptr) {
    Progress progress;
    Warnings unread;
    return fracture(volume, options, warnings ? *warnings : unread, progress).value();
}

inline double exposedFaces(const PlainGrid& grid) {
    double count = 0;
    forEachCell(grid.box(), [&](Int3 cell) {
        for (const Int3 step : sixSteps) {
            count += grid.at(cell).solid() && !grid.at(cell + step).solid() ? 1 : 0;
        }
    });
    return count;
}

} // namespace tuff::test
