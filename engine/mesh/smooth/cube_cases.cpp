#include "tuff/mesh/smooth/cube_cases.hpp"

#include <algorithm>

namespace tuff {
namespace {

using Side = std::array<std::uint8_t, 4>;

/// The corners of each side, counter-clockwise from outside.
constexpr std::array<Side, 6> sides{
    {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};

using Segment = std::pair<CubeEdge, CubeEdge>;

/// On each side, a segment cuts off each run of solid corners.
std::vector<Segment> segmentsOf(int solidCorners) {
    std::vector<Segment> segments;
    for (const Side& side : sides) {
        const auto solid = [&](int place) { return (solidCorners >> side[place % 4] & 1) != 0; };
        for (int before = 0; before < 4; ++before) {
            int last = before;
            while (!solid(before) && solid(last + 1)) {
                ++last;
            }
            if (last != before) {
                segments.push_back(
                    {{side[(before + 1) % 4], side[before]}, {side[last % 4], side[(last + 1) % 4]}});
            }
        }
    }
    return segments;
}

bool shareASide(CubeEdge a, CubeEdge b) {
    return (a.solid & a.empty & b.solid & b.empty) != 0 || (a.solid | a.empty | b.solid | b.empty) != 7;
}

std::vector<CubeEdge> fanOf(std::vector<CubeEdge> loop) {
    // A diagonal that lay in a side could be drawn by the neighbouring cube too.
    const auto fanStaysInside = [&] {
        return std::none_of(loop.begin() + 2, loop.end() - 1,
                            [&](CubeEdge edge) { return shareASide(loop.front(), edge); });
    };
    for (std::size_t turns = 0; turns < loop.size() && !fanStaysInside(); ++turns) {
        std::ranges::rotate(loop, loop.begin() + 1);
    }
    return loop;
}

using Cases = std::array<std::vector<std::vector<CubeEdge>>, 256>;

Cases makeCases() {
    Cases cases;
    for (int corners = 0; corners < 256; ++corners) {
        for (std::vector<Segment> segments = segmentsOf(corners); !segments.empty();) {
            std::vector<CubeEdge> loop;
            for (auto next = segments.begin(); next != segments.end();
                 next = std::ranges::find(segments, loop.back(), &Segment::first)) {
                loop.push_back(next->second);
                segments.erase(next);
            }
            cases[corners].push_back(fanOf(std::move(loop)));
        }
    }
    return cases;
}

} // namespace

const std::vector<std::vector<CubeEdge>>& fansOfCube(std::uint8_t solidCorners) {
    static const Cases cases = makeCases();
    return cases[solidCorners];
}

} // namespace tuff
