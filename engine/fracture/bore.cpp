#include "engine/fracture/bore.hpp"

#include "engine/field/random.hpp"

#include <glm/vec2.hpp>

#include <numbers>

namespace tuff {
namespace {

/// The cosine and sine of a share of a full turn, from their series. The C library's last bits depend on the
/// processor.
glm::dvec2 pointOnCircle(double turns) {
    const double angle = 2 * std::numbers::pi * (turns - std::round(turns));
    glm::dvec2 sum(0);
    glm::dvec2 term(1, 0);
    for (int power = 1; power <= 32; ++power) {
        sum += term;
        term = glm::dvec2(-term.y, term.x) * (angle / power);
    }
    return sum;
}

} // namespace

Bore Bore::between(Int3 first, Int3 last, const BoreShape& shape, std::uint64_t seed) {
    const Real3 step = last - first;
    const Real3 half = step / (2 * std::abs(step[mainAxis(step)]));
    return {shape, Real3(first) + 0.5 - half, Real3(last) + 0.5 + half, seed};
}

ConvexSolid Bore::solid() const {
    const Real3 along = direction();
    const auto [right, up] = axesAcross(along);
    const double fullApothem = shape.radius * pointOnCircle(0.5 / shape.sides).x;
    ConvexSolid planes;
    for (int side = 0; side < shape.sides; ++side) {
        const glm::dvec2 turned = pointOnCircle(1.0 * side / shape.sides);
        const Real3 outwards = right * turned.x + up * turned.y;
        const double apothem = fullApothem * (1 - shape.jaggedness * RandomStream{seed}.unit(side));
        const double slope = apothem * shape.flare / glm::distance(from, to);
        planes.push_back({glm::normalize(outwards - along * slope), from + outwards * apothem});
    }
    planes.push_back({-along, from - along * overshoot});
    planes.push_back({along, to + along * overshoot});
    return planes;
}

Aabb Bore::extent() const {
    Aabb axis;
    axis.include(from - direction() * overshoot);
    axis.include(to + direction() * overshoot);
    return axis.grown(shape.radius * (1 + shape.flare * (1 + overshoot / glm::distance(from, to))));
}

double Bore::exitArea() const {
    return shape.sides * shape.exitRadius() * shape.exitRadius() * pointOnCircle(1.0 / shape.sides).y / 2;
}

} // namespace tuff
