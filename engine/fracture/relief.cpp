#include "engine/fracture/relief.hpp"

#include "engine/field/random.hpp"
#include "engine/fracture/lattice.hpp"
#include "engine/volume/measure.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <numbers>

namespace tuff {
namespace {

/// As a share of the spacing. A tetrahedron's three edges then change by at most twice this each, and below
/// 1 / √12 that cannot turn it inside out.
constexpr double longestReliefShift = 0.285;

/// How many squares of the lattice the caps may cover: usually, and to reach into thin walls.
constexpr double usualReliefSquares = 1600;
constexpr double mostReliefSquares = 40'000;

} // namespace

Relief::Relief(const Selection& solid, const std::vector<Bore>& bores, const std::vector<Polygon>& caps,
               double amount, std::uint64_t seed)
    : amount_(amount), seed_(seed) {
    std::ranges::transform(bores, std::back_inserter(bores_), &Bore::solid);
    double area = 0;
    Aabb extent;
    for (const Polygon& cap : caps) {
        area += glm::length(areaVectorOf(cap));
        std::ranges::for_each(cap, [&](Real3 corner) { extent.include(corner); });
    }
    while (area > usualReliefSquares * spacing_ * spacing_) {
        spacing_ *= 2;
    }
    fixed_ =
        caps.empty() ? Volume() : Selection(extent.grown(2 * spacing_ + 1).cells()).without(solid).cells();
    while (spacing_ > 0.5 && 4 * area <= mostReliefSquares * spacing_ * spacing_ && shareWarped(caps) < 0.5) {
        spacing_ /= 2;
    }
}

double Relief::shareWarped(const std::vector<Polygon>& caps) const {
    constexpr std::size_t mostSamples = 2000;
    double all = 0;
    double warped = 0;
    for (std::size_t i = 0; i < caps.size(); i += 1 + caps.size() / mostSamples) {
        const double area = glm::length(areaVectorOf(caps[i]));
        all += area;
        warped += warp(centroidOf(caps[i])) == centroidOf(caps[i]) ? 0 : area;
    }
    return warped / all;
}

Real3 Relief::shiftAt(Int3 vertex) const {
    const Real3 point = Real3(vertex) * spacing_;
    const auto nearWall = [&](const ConvexSolid& bore) {
        const auto distance = [&](const CuttingPlane& plane) { return plane.distanceOf(point); };
        return std::abs(distance(std::ranges::max(bore, {}, distance))) <= std::numbers::sqrt3 * spacing_;
    };
    const Box around{glm::floor(point - spacing_), glm::ceil(point + spacing_)};
    if (std::ranges::any_of(bores_, nearWall) || hasVoxelIn(fixed_, around)) {
        return Real3(0);
    }
    const RandomStream stream = RandomStream{seed_}.branch(vertex.x).branch(vertex.y).branch(vertex.z);
    const Real3 direction = Real3(stream.unit(0), stream.unit(1), stream.unit(2)) - 0.5 + 1e-9;
    return glm::normalize(direction) * (amount_ * longestReliefShift * spacing_);
}

Real3 Relief::warp(Real3 point) const {
    // The tetrahedron's corners are reached by a step along each axis, the one with the largest fraction
    // first.
    Int3 vertex = glm::floor(point / spacing_);
    const Real3 within = point / spacing_ - Real3(vertex);
    std::array axes{0, 1, 2};
    std::ranges::stable_sort(axes, std::greater(), [&](int axis) { return within[axis]; });
    Real3 shift(0);
    double last = 1;
    for (const int axis : axes) {
        shift += last > within[axis] ? shiftAt(vertex) * (last - within[axis]) : Real3(0);
        last = within[axis];
        ++vertex[axis];
    }
    return point + (last > 0 ? shift + shiftAt(vertex) * last : shift);
}

std::vector<Polygon> Relief::facetsOf(const Polygon& cap) const {
    std::vector<Polygon> facets = splitByLattice(cap, latticeNormals, spacing_);
    const auto stays = [&](const Polygon& facet) {
        return glm::distance(warp(centroidOf(facet)), centroidOf(facet)) < inPlane;
    };
    return std::ranges::all_of(facets, stays) ? std::vector<Polygon>{cap} : facets;
}

} // namespace tuff
