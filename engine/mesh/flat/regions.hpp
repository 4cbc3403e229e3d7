#pragma once

#include "engine/mesh/flat/face_plane.hpp"
#include "engine/mesh/tile_grid.hpp"

namespace tuff {

/// Where a flat surface must be split.
struct RegionRules {
    /// Gives each material the one that stands for all with its surface. Regions and runs have only those.
    std::array<MaterialId, 256> kinds{};
    /// Each region has one colour.
    bool byColour = false;
    /// Each region has one colour and one shading, which its vertices can carry.
    bool byShading = false;
    TileGrid tiles;
    /// Even a region of one colour needs a chart of its own.
    bool allPatterned = false;
    /// The longest side of a region that needs a chart of its own. It is at least 16.
    int longestPattern = 4096;
};

/// Fills in the plane's regions, without points, and the runs that they need. `runs` are sorted, lie within
/// chunks, and are used up. Returns the cells of all regions.
std::vector<Span> findRegions(std::vector<FaceRun>& runs, const RegionRules& rules, FacePlane& plane);

} // namespace tuff
