#include "engine/mesh/smooth/cube_cases.hpp"

#include <algorithm>
#include <span>

namespace tuff {
namespace {

using CubeSide = std::array<std::uint8_t, 4>;

/// The corners of each side, counter-clockwise from outside.
constexpr std::array<CubeSide, 6> sides{
    {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};

using Segment = std::pair<CubeEdge, CubeEdge>;

/// On a side, a segment cuts off each run of solid corners.
void addSegments(std::span<const std::uint8_t> side, std::uint32_t solidCorners,
                 std::vector<Segment>& segments) {
    const auto corner = [&](std::size_t place) { return side[place % side.size()]; };
    const auto solid = [&](std::size_t place) { return (solidCorners >> corner(place) & 1) != 0; };
    for (std::size_t before = 0; before < side.size(); ++before) {
        std::size_t last = before;
        while (!solid(before) && solid(last + 1)) {
            ++last;
        }
        if (last != before) {
            segments.push_back({{corner(before + 1), corner(before)}, {corner(last), corner(last + 1)}});
        }
    }
}

std::vector<std::vector<CubeEdge>> loopsOf(std::vector<Segment> segments) {
    std::vector<std::vector<CubeEdge>> loops;
    while (!segments.empty()) {
        std::vector<CubeEdge>& loop = loops.emplace_back();
        for (auto next = segments.begin(); next != segments.end();
             next = std::ranges::find(segments, loop.back(), &Segment::first)) {
            loop.push_back(next->second);
            segments.erase(next);
        }
    }
    return loops;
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
    for (std::uint32_t corners = 0; corners < 256; ++corners) {
        std::vector<Segment> segments;
        for (const CubeSide& side : sides) {
            addSegments(side, corners, segments);
        }
        std::ranges::transform(loopsOf(std::move(segments)), std::back_inserter(cases[corners]), fanOf);
    }
    return cases;
}

} // namespace

const std::vector<std::vector<CubeEdge>>& fansOfCube(std::uint8_t solidCorners) {
    static const Cases cases = makeCases();
    return cases[solidCorners];
}

std::vector<std::vector<CubeEdge>> loopsOfSplitCube(std::uint32_t present, std::uint32_t solid) {
    const auto nodeOf = [](int corner) { return 2 * (corner & 1) + 3 * (corner & 2) + 18 * (corner >> 2); };
    std::vector<Segment> segments;
    for (const CubeSide& side : sides) {
        std::vector<std::uint8_t> rim;
        for (int i = 0; i < 4; ++i) {
            rim.push_back(static_cast<std::uint8_t>(nodeOf(side[i])));
            rim.push_back(static_cast<std::uint8_t>((nodeOf(side[i]) + nodeOf(side[(i + 1) % 4])) / 2));
        }
        if (const auto middle = static_cast<std::uint8_t>((rim[0] + rim[4]) / 2);
            (present >> middle & 1) != 0) {
            for (int i = 0; i < 8; i += 2) {
                addSegments(CubeSide{rim[i], rim[i + 1], middle, rim[(i + 7) % 8]}, solid, segments);
            }
        } else {
            std::erase_if(rim, [&](std::uint8_t node) { return (present >> node & 1) == 0; });
            addSegments(rim, solid, segments);
        }
    }
    return loopsOf(std::move(segments));
}

} // namespace tuff
