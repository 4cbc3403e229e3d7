#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace tuff {

/// An edge of a cube, from its solid corner to its empty one. Bit 0 of a corner is x, bit 1 y and bit 2 z.
struct CubeEdge {
    std::uint8_t solid = 0;
    std::uint8_t empty = 0;

    bool operator==(const CubeEdge&) const = default;
};

/// The table of marching cubes (Lorensen and Cline, 1987). For a set of solid corners, the edges of each fan
/// of triangles, counter-clockwise from outside. Solid corners that are diagonal on a side are always parted,
/// so neighbouring cubes agree and the surface is closed.
const std::vector<std::vector<CubeEdge>>& fansOfCube(std::uint8_t solidCorners);

/// Traces the edge loops of a transition cube, which lies beside smaller ones and shares their corners. Its
/// 27 nodes are numbered x + 3y + 9z, and `present` has a bit for each that is a corner of any cube. A side
/// is quartered if its middle is present. The loops are not ready to be fanned from a corner, and some have
/// only two edges.
std::vector<std::vector<CubeEdge>> loopsOfSplitCube(std::uint32_t present, std::uint32_t solid);

} // namespace tuff
