#include "engine/fracture/hits.hpp"

#include <queue>

namespace tuff {
namespace {

/// For each piece, by Dijkstra's method. Infinite where no bonds lead.
std::vector<double> waysFrom(Real3 point, const BondGraph& graph) {
    std::vector<std::vector<const Bond*>> bondsOf(graph.pieces.size());
    int nearest = graph.bonds.front().ends[0];
    for (const Bond& bond : graph.bonds) {
        for (const int end : bond.ends) {
            bondsOf[end].push_back(&bond);
        }
    }
    for (int place = 0; place < std::ssize(graph.centres); ++place) {
        if (glm::distance(point, graph.centres[place]) < glm::distance(point, graph.centres[nearest])) {
            nearest = place;
        }
    }
    using Step = std::pair<double, int>;
    std::vector<double> ways(graph.pieces.size(), HUGE_VAL);
    std::priority_queue<Step, std::vector<Step>, std::greater<>> steps;
    steps.emplace(0, nearest);
    while (!steps.empty()) {
        const auto [way, place] = steps.top();
        steps.pop();
        if (way >= ways[place]) {
            continue;
        }
        ways[place] = way;
        for (const Bond* bond : bondsOf[place]) {
            const int next = bond->ends[0] + bond->ends[1] - place;
            steps.emplace(way + glm::distance(graph.centres[place], bond->centroid) +
                              glm::distance(bond->centroid, graph.centres[next]),
                          next);
        }
    }
    return ways;
}

// Each of these gives a function from a bond to its severity.

auto measureOf(const RadialHit& hit, const BondGraph&) {
    return [hit](const Bond& bond) { return hit.falloff.at(glm::distance(hit.point, bond.centroid)); };
}

auto measureOf(const CapsuleHit& hit, const BondGraph&) {
    return [hit](const Bond& bond) {
        const Real3 along = hit.to - hit.from;
        const double square = glm::dot(along, along);
        const double share = square > 0 ? glm::dot(bond.centroid - hit.from, along) / square : 0;
        return hit.falloff.at(glm::distance(hit.from + along * std::clamp(share, 0.0, 1.0), bond.centroid));
    };
}

auto measureOf(const ShearHit& hit, const BondGraph& graph) {
    const Real3 direction = glm::length(hit.direction) > 0 ? glm::normalize(hit.direction) : Real3(0);
    return [direction, radial = measureOf(RadialHit{hit.point, hit.falloff}, graph)](const Bond& bond) {
        return radial(bond) * std::min(1.0, std::abs(glm::dot(bond.normal, direction)));
    };
}

auto measureOf(const SpreadHit& hit, const BondGraph& graph) {
    return [hit, &graph, ways = waysFrom(hit.point, graph)](const Bond& bond) {
        const auto through = [&](int end) {
            return ways[end] + glm::distance(graph.centres[end], bond.centroid);
        };
        return hit.falloff.at(std::min(through(bond.ends[0]), through(bond.ends[1])));
    };
}

auto measureOf(const SweptTriangleHit& hit, const BondGraph& graph) {
    return [corners = hit.corners, &graph](const Bond& bond) {
        const Real3 from = graph.centres[bond.ends[0]];
        const Real3 to = graph.centres[bond.ends[1]];
        const Real3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        // A centre in the blade counts as behind it, so that it stays with one side.
        if ((glm::dot(normal, from - corners[0]) > 0) == (glm::dot(normal, to - corners[0]) > 0)) {
            return 0.0;
        }
        Interval turns;
        for (int i = 0; i < 3; ++i) {
            turns.include(glm::dot(to - from, glm::cross(corners[i] - from, corners[(i + 1) % 3] - from)));
        }
        return turns.low >= 0 || turns.high <= 0 ? 1.0 : 0.0;
    };
}

} // namespace

double Falloff::at(double distance) const {
    if (distance <= inner) {
        return 1;
    }
    return distance < outer ? (outer - distance) / (outer - inner) : 0;
}

std::vector<double> severitiesOf(const Hit& hit, const BondGraph& graph) {
    std::vector<double> severities(graph.bonds.size());
    if (!graph.bonds.empty()) {
        std::visit(
            [&](const auto& kind) {
                std::ranges::transform(graph.bonds, severities.begin(), measureOf(kind, graph));
            },
            hit);
    }
    return severities;
}

} // namespace tuff
