#include "ui/viewport/gizmo.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <numbers>

namespace tuff {
namespace {

constexpr double arrowLength = 104;
constexpr double ringRadius = 60;

double distanceToSegment(Real2 point, Real2 from, Real2 to) {
    const double along = glm::dot(point - from, to - from) / std::max(glm::dot(to - from, to - from), 1e-9);
    return glm::distance(point, glm::mix(from, to, std::clamp(along, 0.0, 1.0)));
}

void addArrowhead(ScreenShapes& shapes, Real2 base, Real2 along, double length, Overlay::Colour colour) {
    const Real2 across = Real2(-along.y, along.x) * 6.0;
    shapes.push_back(
        {ScreenShape::Kind::Filled, {base - across, base + along * length, base + across}, colour});
}

/// The dark edge sets it off from voxels of its own colour.
void addCasedLine(ScreenShapes& shapes, const std::vector<Real2>& points, Overlay::Colour colour,
                  float width) {
    shapes.push_back({ScreenShape::Kind::Line, points, {0, 0, 0, 0.45}, width + 2.5F});
    shapes.push_back({ScreenShape::Kind::Line, points, colour, width});
}

ScreenShape squareAt(Real2 centre, double half, Overlay::Colour colour) {
    return {ScreenShape::Kind::Filled,
            {centre - half, centre + Real2(half, -half), centre + half, centre + Real2(-half, half)},
            colour};
}

} // namespace

Gizmo::Gizmo(const View& view, const Frame& frame) {
    const Real3 origin = frame.origin;
    const std::optional<Real2> middle = view.project(origin);
    if (!middle) {
        return;
    }
    centre_ = *middle;
    const auto seen = [&](Real3 offset) {
        return view.project(origin + offset * view.scaleAt(origin)).value_or(*middle);
    };
    const Real3 toEye = -view.rayAt(*middle).direction;
    for (int axis = 0; axis < 3; ++axis) {
        const Real3 direction = frame.axes[axis];
        const double facing = std::abs(glm::dot(direction, toEye));
        if (facing < 0.96) {
            handles_.push_back(
                {{Grip::Kind::Arrow, axis}, {seen(direction * 14.0), seen(direction * arrowLength)}});
        }
        if (!frame.scaleAxes && facing < 0.96) {
            handles_.push_back({{Grip::Kind::Flip, axis},
                                {seen(direction * (6 - arrowLength)), seen(direction * -arrowLength)}});
        }
        if (facing < 0.08) {
            continue;
        }
        // The half of a ring that faces the eye, or all of it when it is seen flat.
        const bool flat = facing > 0.96;
        const Real3 front = flat ? frame.axes[(axis + 1) % 3]
                                 : glm::normalize(toEye - direction * glm::dot(direction, toEye));
        Handle& ring = handles_.emplace_back(Handle{{Grip::Kind::Ring, axis}});
        for (int step = -20; step <= 20; ++step) {
            const double angle = step * std::numbers::pi / (flat ? 20 : 40);
            ring.line.push_back(seen(
                (front * std::cos(angle) + glm::cross(direction, front) * std::sin(angle)) * ringRadius));
        }
    }
    if (frame.scaleAxes) {
        for (int axis = 0; axis < 3; ++axis) {
            // It keeps clear of the arrow's tip, however short that looks.
            if (const Real2 tip = seen((*frame.scaleAxes)[axis] * arrowLength) - *middle;
                glm::length(tip) > 0.28 * arrowLength) {
                const Real2 place = *middle + tip + glm::normalize(tip) * 22.0;
                handles_.push_back({{Grip::Kind::Scale, axis}, {place - Real2(1, 0), place}});
            }
        }
        const Real2 corner = *middle + Real2(-0.65, -0.85) * arrowLength;
        handles_.push_back({{Grip::Kind::Scale, Grip::allAxes}, {corner - Real2(1, 0), corner}});
    }
}

std::optional<Gizmo::Grip> Gizmo::gripAt(Real2 point) const {
    std::optional<Grip> nearest;
    double least = 7;
    for (const Handle& handle : handles_) {
        // Arrows and flips are wider than rings, and win where they cross one.
        const double bonus = handle.grip.kind == Grip::Kind::Ring ? 0 : 4;
        for (std::size_t i = 1; i < handle.line.size(); ++i) {
            if (const double distance = distanceToSegment(point, handle.line[i - 1], handle.line[i]) - bonus;
                distance < least) {
                least = distance;
                nearest = handle.grip;
            }
        }
    }
    return nearest;
}

void Gizmo::draw(ScreenShapes& shapes, std::optional<Grip> lit) const {
    for (const Handle& handle : handles_) {
        const Overlay::Colour own = handle.grip.axis == Grip::allAxes
                                        ? Overlay::Colour(0.75, 0.75, 0.78, 1)
                                        : axisColour(unitStep(handle.grip.axis));
        const Overlay::Colour colour = handle.grip == lit ? Overlay::Colour(1) : own;
        const Real2 end = handle.line.back();
        if (handle.grip.kind == Grip::Kind::Ring) {
            addCasedLine(shapes, handle.line, colour, 2);
            continue;
        }
        const Real2 along = glm::normalize(end - handle.line.front());
        if (handle.grip.kind == Grip::Kind::Arrow) {
            addCasedLine(shapes, {handle.line.front(), end - along * 8.0}, colour, 2.5F);
            addArrowhead(shapes, end - along * 9.0, along, 15, colour);
        } else if (handle.grip.kind == Grip::Kind::Scale) {
            shapes.push_back({ScreenShape::Kind::Line, {centre_, end}, {glm::vec3(colour), 0.35F}, 1});
            shapes.push_back(squareAt(end, 6, {0, 0, 0, 0.5}));
            shapes.push_back(squareAt(end, 5, colour));
        } else {
            addArrowhead(shapes, end, along, 8, colour);
            addArrowhead(shapes, end - along * 3.0, -along, 8, colour);
        }
    }
}

double degreesSwept(const View& view, Real3 centre, Real3 axis, Real2 from, Real2 to) {
    const Real2 middle = view.project(centre).value_or(from);
    from -= middle;
    to -= middle;
    const double anticlockwise = glm::degrees(std::atan2(from.y * to.x - from.x * to.y, glm::dot(from, to)));
    const bool fromBehind = glm::dot(view.rayAt(middle).direction, axis) > 0;
    return fromBehind ? -anticlockwise : anticlockwise;
}

void addPivotMark(ScreenShapes& shapes, const View& view, Real3 point, double radius) {
    if (const std::optional<Real2> seen = view.project(point)) {
        shapes.push_back(ScreenShape::diamond(*seen, radius, {0, 0, 0, 0.7}));
        shapes.push_back(ScreenShape::diamond(*seen, radius - 2, {1, 0.85, 0.3, 1}));
    }
}

} // namespace tuff
