#include "engine/edit/curve.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

/// The spline's velocity at `at`, by knots that lie the square root of each distance apart. See Yuksel,
/// Schaefer and Keyser, "Parameterization and Applications of Catmull-Rom Curves" (2011).
Real3 centripetalVelocity(Real3 before, Real3 at, Real3 after) {
    const double first = std::sqrt(glm::distance(before, at));
    const double second = std::sqrt(glm::distance(at, after));
    return (at - before) / first - (after - before) / (first + second) + (after - at) / second;
}

} // namespace

std::vector<Real3> curveThrough(const std::vector<Int3>& points, bool smooth, bool closed,
                                std::optional<int> heightAxis) {
    std::vector<Real3> knots;
    for (const Int3 cell : points) {
        if (knots.empty() || knots.back() != Real3(cell) + 0.5) {
            knots.push_back(Real3(cell) + 0.5);
        }
    }
    if (closed && knots.size() > 2 && knots.front() != knots.back()) {
        knots.push_back(knots.front());
    }
    if (!smooth || knots.size() < 3) {
        return knots;
    }

    // An open curve goes straight on beyond its ends.
    const bool loops = closed && knots.size() > 3;
    const Real3 beforeFirst = loops ? knots[knots.size() - 2] : 2.0 * knots[0] - knots[1];
    knots.push_back(loops ? knots[1] : 2.0 * knots.back() - knots[knots.size() - 2]);
    knots.insert(knots.begin(), beforeFirst);

    std::vector<Real3> line{knots[1]};
    for (std::size_t i = 1; i + 2 < knots.size(); ++i) {
        const Real3 from = knots[i];
        const Real3 to = knots[i + 1];
        const double distance = glm::distance(from, to);
        const Real3 leaving = centripetalVelocity(knots[i - 1], from, to) * std::sqrt(distance);
        const Real3 arriving = centripetalVelocity(from, to, knots[i + 2]) * std::sqrt(distance);
        const int steps = std::clamp(static_cast<int>(distance / 1.5), 2, 256);
        for (int step = 1; step < steps; ++step) {
            // The cubic in Hermite's form.
            const double t = static_cast<double>(step) / steps;
            line.push_back(from + (to - from) * (t * t * (3 - 2 * t)) +
                           (leaving * (1 - t) - arriving * t) * (t * (1 - t)));
            if (heightAxis) {
                line.back()[*heightAxis] =
                    glm::clamp(line.back(), glm::min(from, to), glm::max(from, to))[*heightAxis];
            }
        }
        line.push_back(to);
    }
    return line;
}

} // namespace tuff
