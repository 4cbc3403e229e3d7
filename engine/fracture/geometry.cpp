#include "engine/fracture/geometry.hpp"

namespace tuff {

Real3 areaVectorOf(const Polygon& polygon) {
    Real3 twice(0);
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        twice += glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    }
    return twice / 2.0;
}

Real3 centroidOf(const Polygon& polygon) {
    Mass sheet;
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        const Real3 one = polygon[i - 1] - polygon[0];
        const Real3 other = polygon[i] - polygon[0];
        sheet.add(glm::length(glm::cross(one, other)), (one + other) / 3.0);
    }
    return polygon[0] + (sheet.volume > 0 ? sheet.centre() : Real3(0));
}

std::array<Polygon, 2> split(Polygon polygon, const CuttingPlane& plane) {
    Interval reach;
    for (const Real3 corner : polygon) {
        reach.include(plane.distanceOf(corner));
    }
    std::array<Polygon, 2> parts;
    if (reach.high <= inPlane || reach.low >= -inPlane) {
        parts[reach.high <= inPlane ? 0 : 1] = std::move(polygon);
        return parts;
    }
    for (Polygon& part : parts) {
        part.reserve(polygon.size() + 1);
    }
    Real3 last = polygon.back();
    double lastDistance = plane.distanceOf(last);
    for (const Real3 corner : polygon) {
        const double distance = plane.distanceOf(corner);
        if (std::min(distance, lastDistance) < -inPlane && std::max(distance, lastDistance) > inPlane) {
            const Real3 crossing = last + (corner - last) * (lastDistance / (lastDistance - distance));
            parts[0].push_back(crossing);
            parts[1].push_back(crossing);
        }
        if (distance <= inPlane) {
            parts[0].push_back(corner);
        }
        if (distance >= -inPlane) {
            parts[1].push_back(corner);
        }
        last = corner;
        lastDistance = distance;
    }
    return parts;
}

Polygon sideOf(const Box& box, int axis, int sign) {
    Int3 first = box.min;
    first[axis] = sign > 0 ? box.max[axis] : box.min[axis];
    const Int3 one = box.size() * unitStep((axis + (sign > 0 ? 1 : 2)) % 3);
    const Int3 other = box.size() * unitStep((axis + (sign > 0 ? 2 : 1)) % 3);
    return {first, first + one, first + one + other, first + other};
}

std::array<Real3, 2> axesAcross(Real3 direction) {
    const Real3 first = glm::normalize(glm::cross(Real3(unitStep((mainAxis(direction) + 1) % 3)), direction));
    return {first, glm::cross(direction, first)};
}

Box Aabb::cells() const {
    const auto limited = [](Real3 point) {
        return Int3(glm::clamp(point, -1.0 * coordinateLimit, 1.0 * coordinateLimit));
    };
    return {limited(glm::floor(low)), limited(glm::floor(high) + 1.0)};
}

} // namespace tuff
