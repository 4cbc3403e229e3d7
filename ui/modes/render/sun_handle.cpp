#include "ui/modes/render/sun_handle.hpp"

#include "engine/document/stage/stage.hpp"

#include <cmath>

namespace tuff {
namespace {

// In logical pixels.
constexpr double sunBallRadius = 56;
constexpr double sunKnobRadius = 8;

} // namespace

SunHandle::SunHandle(const View& view, Real3 sun)
    : axes_(view.axes), sun_(sun), centre_(sunBallRadius + 20, view.size.y - sunBallRadius - 20) {}

Real2 SunHandle::project(Real3 direction) const {
    return centre_ + Real2(glm::dot(direction, axes_[0]), -glm::dot(direction, axes_[1])) * sunBallRadius;
}

bool SunHandle::faces(Real3 direction) const {
    return glm::dot(direction, axes_[2]) >= 0;
}

bool SunHandle::holds(Real2 point) const {
    return glm::distance(point, centre_) <= sunBallRadius + sunKnobRadius;
}

Real3 SunHandle::directionAt(Real2 point) const {
    Real2 offset = (point - centre_) / sunBallRadius;
    const double away = glm::length(offset);
    offset *= away > 1 ? std::max(2 - away, 0.0) / away : 1;
    const double depth = std::sqrt(std::max(1 - glm::dot(offset, offset), 0.0));
    return axes_ * Real3(offset.x, -offset.y, faces(sun_) == (away <= 1) ? depth : -depth);
}

void SunHandle::draw(ScreenShapes& shapes, bool shining) const {
    using enum ScreenShape::Kind;
    constexpr int corners = 48;
    ScreenShape ball{Filled, {}, {0.05, 0.06, 0.08, 0.4}};
    ScreenShape horizon{Loop, {}, {1, 1, 1, 0.45}, 1};
    for (int i = 0; i < corners; ++i) {
        const double angle = 360.0 * i / corners;
        ball.points.push_back(centre_ + Real2(cosineOf(angle), sineOf(angle)) * sunBallRadius);
        horizon.points.push_back(project(directionFrom(angle, 0)));
    }
    shapes.insert(shapes.end(), {ball, {Loop, ball.points, {1, 1, 1, 0.3}, 1}, horizon});

    // The line down to the horizon's plane tells how high it is.
    const Overlay::Colour colour =
        shining ? Overlay::Colour(1, 0.82, 0.3, 1) : Overlay::Colour(0.6, 0.6, 0.6, 1);
    shapes.push_back({Line, {centre_, project(sun_ * Real3(1, 0, 1)), project(sun_)}, {1, 1, 1, 0.45}, 1});
    shapes.push_back({Line, {centre_, project(sun_)}, colour, 1.5F});
    shapes.push_back(faces(sun_) ? ScreenShape::circle(Filled, project(sun_), sunKnobRadius, colour)
                                 : ScreenShape::circle(Loop, project(sun_), sunKnobRadius - 2, colour, 2));
}

} // namespace tuff
