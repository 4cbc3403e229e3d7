#include "engine/fracture/rounding.hpp"

#include "engine/fracture/lattice.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace tuff {

Rounding::Rounding(const std::vector<Polygon>& surface, double volume, double amount) : amount_(amount) {
    constexpr double mostPatches = 20'000;
    constexpr double mostFacets = 400;
    constexpr double patchesInRadius = 3;
    double area = 0;
    for (const Polygon& polygon : surface) {
        area += glm::length(areaVectorOf(polygon));
    }
    // A slab is 2V/A thick. With a radius near that, its two sides hardly attract each other.
    radius_ = std::max(2.4 * volume / area, patchesInRadius * std::sqrt(area / mostPatches));
    facetEdge_ = std::max(radius_ / 2, std::sqrt(area / mostFacets));

    const double patchEdge = radius_ / patchesInRadius;
    std::map<std::array<int, 3>, Patch> sums;
    for (const Polygon& polygon : surface) {
        for (const Polygon& part : splitByLattice(polygon, cubeNormals, patchEdge)) {
            if (const double own = glm::length(areaVectorOf(part)); own > 0) {
                const Int3 cube = glm::floor(centroidOf(part) / patchEdge);
                Patch& sum = sums[{cube.x, cube.y, cube.z}];
                sum = {sum.centroid + centroidOf(part) * own, sum.areaVector + areaVectorOf(part),
                       sum.area + own};
            }
        }
    }
    std::vector<Aabb> places;
    for (const auto& [cube, sum] : sums) {
        patches_.push_back({sum.centroid / sum.area, sum.areaVector, sum.area});
        places.push_back({patches_.back().centroid, patches_.back().centroid});
    }
    tree_ = Bvh(places);
}

std::vector<Polygon> Rounding::facetsOf(const Polygon& polygon) const {
    return splitByLattice(polygon, cubeNormals, facetEdge_);
}

Rounding::Vertex Rounding::operator()(Real3 point) const {
    Real3 shift(0);
    Real3 normal(0);
    double total = 0;
    tree_.forEachTouching(Aabb{point, point}.grown(radius_), [&](int number) {
        const Patch& patch = patches_[number];
        const Real3 away = patch.centroid - point;
        const double nearness = std::max(1 - glm::dot(away, away) / (radius_ * radius_), 0.0);
        shift += away * (nearness * nearness * patch.area);
        normal += patch.areaVector * (nearness * nearness);
        total += nearness * nearness * patch.area;
    });
    if (total == 0) {
        return {point};
    }
    return {point + shift * (amount_ / total),
            glm::length(normal) > 0.1 * total ? glm::normalize(normal) : Real3(0)};
}

} // namespace tuff
