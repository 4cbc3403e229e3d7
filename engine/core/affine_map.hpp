#pragma once

#include "engine/core/grid_transform.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace tuff {

/// Takes the point p to matrix * p + offset.
struct AffineMap {
    glm::dmat3 matrix{1};
    Real3 offset{0};

    /// The map that applies `linear` about a point, which stays.
    static AffineMap about(Real3 centre, const glm::dmat3& linear) {
        return {linear, centre - linear * centre};
    }

    Real3 operator()(Real3 point) const { return matrix * point + offset; }
    /// The map that applies `inner` first.
    AffineMap after(const AffineMap& inner) const { return {matrix * inner.matrix, (*this)(inner.offset)}; }
    AffineMap inverse() const { return {glm::inverse(matrix), -(glm::inverse(matrix) * offset)}; }

    bool operator==(const AffineMap&) const = default;
};

AffineMap asAffine(const AxisMap& axes);

/// The axis map that sends each axis closest to where a matrix does. It mirrors if the matrix does.
AxisMap nearestAxisMap(const glm::dmat3& matrix);

inline glm::dmat3 scaleMatrix(Real3 factors) {
    return {{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}};
}

/// These take degrees. They are exact at quarter turns, and give the same bits on every platform.
double sineOf(double degrees);
double cosineOf(double degrees);
/// As std::atan2, in degrees and with the same bits on every platform.
double arcTangentOf(double y, double x);
inline double arcSineOf(double sine) {
    return arcTangentOf(sine, std::sqrt((1 - sine) * (1 + sine)));
}

/// Anticlockwise as seen from the tip of `axis`, which has length one.
glm::dmat3 rotationAbout(Real3 axis, double degrees);

/// Euler angles in degrees: a turn about Z, then about X, then about Y, as in Godot and Unity.
glm::dmat3 rotationOf(Real3 angles);
/// The smallest angles that give a rotation.
Real3 anglesOf(const glm::dmat3& rotation);
/// The angles that give a rotation and lie nearest to some others.
Real3 anglesNear(const glm::dmat3& rotation, Real3 others);

/// Takes away rounding errors from lengths in voxels, angles or factors.
Real3 tidied(Real3 values);

} // namespace tuff
