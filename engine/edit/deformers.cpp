#include "engine/edit/deformers.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

/// The middle of the box, at the anchor. The ends count as `inset` inside the box.
Real3 anchorPointOf(const DeformerFrame& frame, double inset) {
    Real3 point = Real3(frame.box.min + frame.box.max) / 2.0;
    const double half = frame.box.size()[frame.axis] / 2.0 - inset;
    point[frame.axis] += half * (static_cast<int>(frame.anchor) - 1);
    return point;
}

/// From the middle of the first slice to that of the last, so that both get their amounts exactly.
double sliceSpanOf(const DeformerFrame& frame) {
    return std::max(1, frame.box.size()[frame.axis] - 1);
}

/// As std::atan2, whose last bit differs between C libraries, but in degrees.
double degreesTowards(double x, double y) {
    const double sum = std::sqrt(x * x + y * y) + x;
    if (sum <= 1e-12 * std::abs(x)) {
        return 180;
    }
    // After four halvings of the angle, the Taylor series is short.
    double tangent = y / sum;
    for (int i = 0; i < 3; ++i) {
        tangent /= 1 + std::sqrt(1 + tangent * tangent);
    }
    double series = 0;
    for (int n = 21; n > 0; n -= 2) {
        series = 1.0 / n - series * tangent * tangent;
    }
    return glm::degrees(16 * tangent * series);
}

} // namespace

Warp twistWarp(const DeformerFrame& frame, double degrees) {
    const Real3 origin = anchorPointOf(frame, 0.5);
    const int u = (frame.axis + 1) % 3;
    const int v = (frame.axis + 2) % 3;
    const auto twisting = [&](double rate) {
        return [=, axis = frame.axis](Real3 point) {
            const Real3 arm = point - origin;
            const double sine = sineOf(rate * arm[axis]);
            const double cosine = cosineOf(rate * arm[axis]);
            point[u] = origin[u] + arm[u] * cosine - arm[v] * sine;
            point[v] = origin[v] + arm[u] * sine + arm[v] * cosine;
            return point;
        };
    };
    return {twisting(degrees / sliceSpanOf(frame)), twisting(-degrees / sliceSpanOf(frame)), u};
}

Warp bendWarp(const DeformerFrame& frame, int towards, double degrees) {
    const int axis = frame.axis;
    const double side = degrees < 0 ? -1 : 1;
    const double rate = std::abs(degrees) / frame.box.size()[axis];
    Real3 hub = anchorPointOf(frame, 0);
    hub[towards] += side * std::max(1 / glm::radians(rate), frame.box.size()[towards] / 2.0 + 0.5);

    const auto forward = [=](Real3 point) {
        const double radius = side * (hub[towards] - point[towards]);
        const double angle = rate * (point[axis] - hub[axis]);
        point[towards] = hub[towards] - side * radius * cosineOf(angle);
        point[axis] = hub[axis] + radius * sineOf(angle);
        return point;
    };
    // Angles are measured from the middle of the arc, so that they jump opposite it.
    const double middle = rate * ((frame.box.min[axis] + frame.box.max[axis]) / 2.0 - hub[axis]);
    const auto backward = [=, sine = sineOf(middle), cosine = cosineOf(middle)](Real3 point) {
        const double x = side * (hub[towards] - point[towards]);
        const double y = point[axis] - hub[axis];
        point[towards] = hub[towards] - side * std::sqrt(x * x + y * y);
        point[axis] =
            hub[axis] + (middle + degreesTowards(x * cosine + y * sine, y * cosine - x * sine)) / rate;
        return point;
    };
    return {forward, backward, 3 - axis - towards};
}

Warp taperWarp(const DeformerFrame& frame, std::optional<int> across, double factor) {
    // A point has no inverse.
    constexpr double narrowest = 1e-3;
    const Real3 origin = anchorPointOf(frame, 0.5);
    const double reach = sliceSpanOf(frame) / (frame.anchor == AxisAnchor::Middle ? 2 : 1);
    const Real3 narrowed = across ? unitStep(*across) : 1 - unitStep(frame.axis);
    const auto scaleAt = [=, axis = frame.axis](Real3 point) {
        const double along = std::min(1.0, std::abs(point[axis] - origin[axis]) / reach);
        return 1.0 + narrowed * (std::max(factor, narrowest) - 1) * along;
    };
    return {[=](Real3 point) { return origin + (point - origin) * scaleAt(point); },
            [=](Real3 point) { return origin + (point - origin) / scaleAt(point); }, (frame.axis + 1) % 3};
}

Warp shearWarp(const DeformerFrame& frame, int towards, double degrees) {
    glm::dmat3 shear(1);
    shear[frame.axis][towards] = sineOf(degrees) / cosineOf(degrees);
    return Warp::of(AffineMap::about(anchorPointOf(frame, 0.5), shear));
}

} // namespace tuff
