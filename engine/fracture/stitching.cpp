#include "engine/fracture/stitching.hpp"

#include "engine/fracture/bvh.hpp"

#include <numeric>

namespace tuff {
namespace {

/// In voxels. 32-bit positions can still tell points this far apart in a piece of some hundred voxels.
constexpr double near = 1e-4;

struct Welded {
    std::vector<Real3> points;
    /// For each corner of each polygon in turn.
    std::vector<int> numbers;
};

Welded weld(const std::vector<Polygon>& polygons) {
    struct Corner {
        double depth = 0;
        Real3 point{0};
        std::size_t place = 0;
    };
    // Few lattice points lie equally deep along this.
    const Real3 askew = glm::normalize(Real3(1, 0.618033988749895, 0.414213562373095));
    std::vector<Corner> corners;
    for (const Polygon& polygon : polygons) {
        for (const Real3 point : polygon) {
            corners.push_back({glm::dot(askew, point), point, corners.size()});
        }
    }
    std::ranges::sort(corners, {},
                      [](const Corner& corner) { return std::pair(corner.depth, corner.place); });
    Welded welded{{}, std::vector<int>(corners.size())};
    std::vector<Real3>& points = welded.points;
    std::ptrdiff_t first = 0;
    for (const Corner& corner : corners) {
        while (first < std::ssize(points) && glm::dot(askew, points[first]) < corner.depth - near) {
            ++first;
        }
        const auto same = std::find_if(points.begin() + first, points.end(), [&](Real3 point) {
            return glm::distance(point, corner.point) <= near;
        });
        welded.numbers[corner.place] = static_cast<int>(same - points.begin());
        if (same == points.end()) {
            points.push_back(corner.point);
        }
    }
    return welded;
}

/// Appends the points that lie on an edge between its ends. They are the same from either end.
void addPointsBetween(int from, int to, const std::vector<Real3>& points, const Bvh& tree,
                      std::vector<int>& loop) {
    const Real3 start = points[std::min(from, to)];
    const Real3 end = points[std::max(from, to)];
    const auto shareOf = [&](int point) {
        return glm::dot(points[point] - start, end - start) / glm::dot(end - start, end - start);
    };
    const std::ptrdiff_t first = std::ssize(loop);
    tree.forEachTouching(Aabb{glm::min(start, end), glm::max(start, end)}.grown(near), [&](int point) {
        const double share = shareOf(point);
        if (point != from && point != to && share > 0 && share < 1 &&
            glm::distance(start + (end - start) * share, points[point]) <= near) {
            loop.push_back(point);
        }
    });
    std::ranges::sort(loop.begin() + first, loop.end(), {},
                      [&](int point) { return std::pair(shareOf(point), point); });
    if (from > to) {
        std::reverse(loop.begin() + first, loop.end());
    }
}

/// Takes out each step that is at once taken back.
void removeSpurs(std::vector<int>& loop) {
    for (std::size_t i = 0; loop.size() >= 3 && i < loop.size();) {
        if (loop[i] == loop[(i + 2) % loop.size()]) {
            std::ranges::rotate(loop, loop.begin() + static_cast<std::ptrdiff_t>(i));
            loop.erase(loop.begin(), loop.begin() + 2);
            i = 0;
        } else {
            ++i;
        }
    }
}

} // namespace

void stitch(std::vector<Polygon>& polygons) {
    const Welded welded = weld(polygons);
    std::vector<Aabb> extents(welded.points.size());
    std::ranges::transform(welded.points, extents.begin(), [](Real3 point) { return Aabb{point, point}; });
    const Bvh tree(extents);
    std::span<const int> numbers = welded.numbers;
    std::vector<int> loop;
    for (Polygon& polygon : polygons) {
        loop.clear();
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            if (const int next = numbers[(i + 1) % polygon.size()]; next != numbers[i]) {
                loop.push_back(numbers[i]);
                addPointsBetween(numbers[i], next, welded.points, tree, loop);
            }
        }
        numbers = numbers.subspan(polygon.size());
        removeSpurs(loop);
        polygon.resize(loop.size() < 3 ? 0 : loop.size());
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            polygon[i] = welded.points[loop[i]];
        }
    }
}

std::vector<std::uint32_t> trianglesOf(const Polygon& polygon) {
    std::vector<std::uint32_t> left(polygon.size());
    std::iota(left.begin(), left.end(), 0);
    const auto earAt = [&](std::size_t i) {
        return std::array{left[(i + left.size() - 1) % left.size()], left[i], left[(i + 1) % left.size()]};
    };
    const auto areaOf = [&](const std::array<std::uint32_t, 3>& ear) {
        return glm::length(glm::cross(polygon[ear[1]] - polygon[ear[0]], polygon[ear[2]] - polygon[ear[0]])) /
               2;
    };
    double area = glm::length(areaVectorOf(polygon));
    std::vector<std::uint32_t> indices;
    while (left.size() >= 3) {
        // Neither the ear nor what it leaves may be flat.
        std::size_t best = 0;
        double bestFullness = -1;
        for (std::size_t i = 0; i < left.size(); ++i) {
            const std::array ear = earAt(i);
            const Real3 base = polygon[ear[2]] - polygon[ear[0]];
            const double fullness = std::min(areaOf(ear), area - areaOf(ear)) / glm::dot(base, base);
            if (fullness > bestFullness) {
                bestFullness = fullness;
                best = i;
            }
        }
        const std::array ear = earAt(best);
        indices.insert(indices.end(), ear.begin(), ear.end());
        area -= areaOf(ear);
        left.erase(left.begin() + static_cast<std::ptrdiff_t>(best));
    }
    return indices;
}

} // namespace tuff
