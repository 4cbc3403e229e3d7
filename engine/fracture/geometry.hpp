#pragma once

#include "engine/core/coords.hpp"

#include <glm/geometric.hpp>

#include <array>
#include <cmath>
#include <vector>

namespace tuff {

/// A point that is nearer to a plane than this many voxels lies in it.
inline constexpr double inPlane = 1e-7;

struct CuttingPlane {
    /// The unit normal, which points to the plane's front.
    Real3 normal{0, 1, 0};
    Real3 point{0};

    double distanceOf(Real3 other) const { return glm::dot(normal, other - point); }
};

/// The convex solid that lies behind all of its planes.
using ConvexSolid = std::vector<CuttingPlane>;

/// Flat and convex, and counter-clockwise from the side that it faces.
using Polygon = std::vector<Real3>;

/// A polygon's normal times its area.
Real3 areaVectorOf(const Polygon& polygon);
Real3 centroidOf(const Polygon& polygon);
/// The parts behind the plane and in front of it. Either may be empty. What lies in the plane goes behind.
std::array<Polygon, 2> split(Polygon polygon, const CuttingPlane& plane);
/// The side of a box that faces along an axis, towards +1 or -1.
Polygon sideOf(const Box& box, int axis, int sign);

/// Two vectors of length 1 that make a right-handed frame with a third.
std::array<Real3, 2> axesAcross(Real3 direction);

struct Interval {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;

    void include(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
    double length() const { return high - low; }
};

/// An axis-aligned bounding box, which includes its surface.
struct Aabb {
    Real3 low{HUGE_VAL};
    Real3 high{-HUGE_VAL};

    void include(Real3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    bool touches(const Aabb& other) const {
        return low.x <= other.high.x && low.y <= other.high.y && low.z <= other.high.z &&
               other.low.x <= high.x && other.low.y <= high.y && other.low.z <= high.z;
    }
    Aabb grown(double margin) const { return {low - margin, high + margin}; }
    /// The cells that it reaches into, within the coordinate limit.
    Box cells() const;
};

/// The volume and first moment of a body with a density of 1.
struct Mass {
    double volume = 0;
    Real3 moment{0};

    void add(double addedVolume, Real3 addedCentre) {
        volume += addedVolume;
        moment += addedCentre * addedVolume;
    }
    Real3 centre() const { return moment / volume; }
};

} // namespace tuff
