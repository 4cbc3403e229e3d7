#include "engine/fracture/convex_cell.hpp"

#include "engine/volume/node.hpp"

#include <map>

namespace tuff {
namespace {

/// In voxels. Physics engines cannot make a hull of anything much thinner.
constexpr double thinnestPart = 1.0 / 256;

using Edge = std::pair<int, int>;

/// A cell with a corner added wherever an edge crosses a plane.
struct MarkedCell {
    MarkedCell(ConvexCell whole, const CuttingPlane& plane) : cell(std::move(whole)) {
        for (const Real3 corner : cell.corners) {
            const double distance = plane.distanceOf(corner);
            distances.push_back(std::abs(distance) <= inPlane ? 0 : distance);
        }
        std::map<Edge, int> crossings;
        for (std::vector<int>& face : cell.faces) {
            for (std::size_t i = 0; i < face.size(); ++i) {
                const Edge edge = std::minmax(face[i], face[(i + 1) % face.size()]);
                if (distances[edge.first] * distances[edge.second] >= 0) {
                    continue;
                }
                const auto [crossing, isNew] = crossings.try_emplace(edge, distances.size());
                if (isNew) {
                    addCrossing(edge.first, edge.second);
                }
                face.insert(face.begin() + static_cast<std::ptrdiff_t>(i) + 1, crossing->second);
            }
        }
    }

    void addCrossing(int from, int to) {
        const double share = distances[from] / (distances[from] - distances[to]);
        cell.corners.push_back(cell.corners[from] + (cell.corners[to] - cell.corners[from]) * share);
        distances.push_back(0);
    }

    ConvexCell cell;
    std::vector<double> distances;
};

/// The face that closes a rim. Empty unless the edges make exactly one loop.
std::vector<int> capOver(const std::vector<Edge>& rim) {
    std::vector<int> cap;
    for (auto edge = rim.begin(); edge != rim.end() && std::ranges::count(cap, edge->second) == 0;
         edge = std::ranges::find(rim, edge->first, &Edge::second)) {
        cap.push_back(edge->second);
        if (edge->first == cap.front()) {
            return cap.size() == rim.size() && cap.size() >= 3 ? cap : std::vector<int>();
        }
    }
    return {};
}

/// `side` is -1 or 1.
std::optional<ConvexCell> halfOf(const MarkedCell& marked, double side) {
    const auto inCut = [&](int corner) { return marked.distances[corner] == 0; };
    ConvexCell half;
    std::vector<Edge> rim;
    for (std::vector<int> face : marked.cell.faces) {
        std::erase_if(face, [&](int corner) { return marked.distances[corner] * side < 0; });
        if (std::ranges::all_of(face, inCut)) {
            continue;
        }
        for (std::size_t i = 0; i < face.size(); ++i) {
            if (const int next = face[(i + 1) % face.size()]; inCut(face[i]) && inCut(next)) {
                rim.emplace_back(face[i], next);
            }
        }
        half.faces.push_back(std::move(face));
    }
    if (half.faces.emplace_back(capOver(rim)).empty()) {
        return std::nullopt;
    }
    std::vector<int> numbers(marked.distances.size(), -1);
    for (std::vector<int>& face : half.faces) {
        for (int& corner : face) {
            if (numbers[corner] < 0) {
                numbers[corner] = static_cast<int>(half.corners.size());
                half.corners.push_back(marked.cell.corners[corner]);
            }
            corner = numbers[corner];
        }
    }
    return half;
}

} // namespace

ConvexCell ConvexCell::of(const Box& box) {
    ConvexCell cell{{}, {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    for (int corner = 0; corner < 8; ++corner) {
        cell.corners.emplace_back(box.min + childCorner(corner) * box.size());
    }
    return cell;
}

Polygon ConvexCell::polygonOf(const std::vector<int>& face) const {
    Polygon polygon(face.size());
    std::ranges::transform(face, polygon.begin(), [&](int corner) { return corners[corner]; });
    return polygon;
}

ConvexSolid ConvexCell::planes() const {
    ConvexSolid solid;
    for (const std::vector<int>& face : faces) {
        // The direction of a speck is mostly rounding error.
        if (const Real3 area = areaVectorOf(polygonOf(face)); glm::length(area) > inPlane) {
            solid.push_back({glm::normalize(area), corners[face.front()]});
        }
    }
    return solid;
}

Aabb ConvexCell::extent() const {
    Aabb extent;
    for (const Real3 corner : corners) {
        extent.include(corner);
    }
    return extent;
}

void ConvexCell::addTo(Mass& mass) const {
    const Real3 apex = corners.front();
    for (const std::vector<int>& face : faces) {
        for (std::size_t i = 2; i < face.size(); ++i) {
            const Real3 a = corners[face[0]] - apex;
            const Real3 b = corners[face[i - 1]] - apex;
            const Real3 c = corners[face[i]] - apex;
            mass.add(glm::dot(a, glm::cross(b, c)) / 6, apex + (a + b + c) / 4.0);
        }
    }
}

Interval ConvexCell::reachFrom(const CuttingPlane& plane) const {
    Interval reach;
    for (const Real3 corner : corners) {
        reach.include(plane.distanceOf(corner));
    }
    return reach;
}

std::optional<std::array<ConvexCell, 2>> split(const ConvexCell& cell, const CuttingPlane& plane) {
    if (const Interval reach = cell.reachFrom(plane);
        reach.low > -thinnestPart || reach.high < thinnestPart) {
        return std::nullopt;
    }
    const MarkedCell marked(cell, plane);
    std::optional<ConvexCell> behind = halfOf(marked, -1);
    std::optional<ConvexCell> inFront = halfOf(marked, 1);
    if (!behind || !inFront) {
        return std::nullopt;
    }
    return std::array{std::move(*behind), std::move(*inFront)};
}

} // namespace tuff
