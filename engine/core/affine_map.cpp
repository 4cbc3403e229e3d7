#include "engine/core/affine_map.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace tuff {

AffineMap asAffine(const AxisMap& axes) {
    return {{axes(Real3(1, 0, 0)), axes(Real3(0, 1, 0)), axes(Real3(0, 0, 1))}};
}

AxisMap nearestAxisMap(const glm::dmat3& matrix) {
    // An earlier map keeps a tie, so that a turn by 45° counts as none whatever the rounding.
    constexpr double tie = 1e-9;
    const glm::dmat3 unit(glm::normalize(matrix[0]), glm::normalize(matrix[1]), glm::normalize(matrix[2]));
    const bool mirrors = glm::determinant(matrix) < 0;
    AxisMap nearest;
    double best = -HUGE_VAL;
    std::array order{0, 1, 2};
    for (bool more = true; more; more = std::ranges::next_permutation(order).found) {
        AxisMap axes{{order[0], order[1], order[2]}};
        double agreement = 0;
        for (int axis = 0; axis < 3; ++axis) {
            axes.sign[axis] = unit[order[axis]][axis] < 0 ? -1 : 1;
            agreement += std::abs(unit[order[axis]][axis]);
        }
        if (axes.mirrors() == mirrors && agreement > best + tie) {
            best = agreement;
            nearest = axes;
        }
    }
    return nearest;
}

double sineOf(double degrees) {
    double angle = std::remainder(degrees, 360.0);
    if (std::abs(angle) > 90) {
        angle = std::copysign(180.0, angle) - angle;
    }
    if (std::abs(angle) == 90) {
        return angle / 90;
    }
    // The Taylor series, since the last bit of std::sin differs between C libraries.
    const double x = glm::radians(angle);
    double sum = 1;
    for (int n = 24; n > 0; n -= 2) {
        sum = 1 - sum * x * x / (n * (n + 1));
    }
    return x * sum;
}

double cosineOf(double degrees) {
    return sineOf(std::remainder(degrees, 360.0) + 90);
}

double arcTangentOf(double y, double x) {
    const double longer = std::max(std::abs(x), std::abs(y));
    const double slope = longer == 0 ? 0 : std::min(std::abs(x), std::abs(y)) / longer;
    // The Taylor series, about 0° or 45°, whichever is nearer.
    const bool steep = slope > 0.4142;
    const double t = steep ? (slope - 1) / (slope + 1) : slope;
    double sum = 0;
    for (int n = 45; n > 0; n -= 2) {
        sum = 1.0 / n - sum * t * t;
    }
    double angle = (steep ? 45 : 0) + glm::degrees(t * sum);
    angle = std::abs(y) > std::abs(x) ? 90 - angle : angle;
    return std::copysign(std::signbit(x) ? 180 - angle : angle, y);
}

glm::dmat3 rotationAbout(Real3 axis, double degrees) {
    const double cosine = cosineOf(degrees);
    const double sine = sineOf(degrees);
    glm::dmat3 rotation(1);
    for (int column = 0; column < 3; ++column) {
        // Rodrigues' formula.
        const Real3 along = axis * axis[column];
        rotation[column] =
            along + (rotation[column] - along) * cosine + glm::cross(axis, rotation[column]) * sine;
    }
    return rotation;
}

glm::dmat3 rotationOf(Real3 angles) {
    return rotationAbout({0, 1, 0}, angles.y) * rotationAbout({1, 0, 0}, angles.x) *
           rotationAbout({0, 0, 1}, angles.z);
}

Real3 anglesOf(const glm::dmat3& rotation) {
    const double level = glm::length(Real3(rotation[0][1], rotation[1][1], 0));
    Real3 angles(arcTangentOf(-rotation[2][1], level), arcTangentOf(rotation[2][0], rotation[2][2]),
                 arcTangentOf(rotation[0][1], rotation[1][1]));
    if (level < 1e-7) {
        // In gimbal lock, Y and Z turn about one line.
        angles = {angles.x, arcTangentOf(-rotation[0][2], rotation[0][0]), 0};
    }
    const auto wrapped = [](Real3 degrees) {
        return degrees - 360.0 * glm::ceil((degrees - 180.0) / 360.0 - 1e-12);
    };
    const auto total = [](Real3 degrees) { return glm::dot(glm::abs(degrees), Real3(1)); };
    const Real3 first = wrapped(angles);
    const Real3 second = wrapped({180 - first.x, first.y + 180, first.z + 180});
    return total(second) < total(first) - 1e-6 ? second : first;
}

Real3 anglesNear(const glm::dmat3& rotation, Real3 others) {
    const auto unwound = [&](Real3 degrees) {
        return degrees + 360.0 * glm::round((others - degrees) / 360.0);
    };
    Real3 angles = anglesOf(rotation);
    if (std::abs(cosineOf(angles.x)) < 1e-7) {
        // In gimbal lock any Z will do, if Y makes up for it.
        angles += Real3(0, sineOf(angles.x), 1) * (others.z - angles.z);
    }
    const Real3 first = unwound(angles);
    const Real3 second = unwound({180 - angles.x, angles.y + 180, angles.z + 180});
    return glm::distance(second, others) < glm::distance(first, others) - 1e-6 ? second : first;
}

Real3 tidied(Real3 values) {
    for (int axis = 0; axis < 3; ++axis) {
        // Half voxels and whole degrees attract most, as they are what a part comes home to.
        for (const auto& [steps, reach] : {std::pair(2.0, 1e-6), {1e4, 1e-9}, {1e11, 1.0}}) {
            if (const double round = std::round(values[axis] * steps) / steps;
                std::abs(round - values[axis]) < reach) {
                // Adding zero turns -0 into 0.
                values[axis] = round + 0.0;
                break;
            }
        }
    }
    return values;
}

} // namespace tuff
