#include "ui/viewport/gizmo.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <numbers>

namespace tuff {
namespace {

constexpr double arrowLength = 104;
constexpr double ringRadius = 60;
constexpr double viewRingRadius = 72;

double distanceToSegment(Real2 point, Real2 from, Real2 to) {
    const double along = glm::dot(point - from, to - from) / std::max(glm::dot(to - from, to - from), 1e-9);
    return glm::distance(point, glm::mix(from, to, std::clamp(along, 0.0, 1.0)));
}

void addArrowhead(ScreenShapes& shapes, Real2 base, Real2 along, double length, Overlay::Colour colour) {
    const Real2 across = Real2(-along.y, along.x) * 6.0;
    shapes.push_back(
        {ScreenShape::Kind::Filled, {base - across, base + along * length, base + across}, colour});
}

ScreenShape squareAt(Real2 centre, double half, Overlay::Colour colour) {
    return {ScreenShape::Kind::Filled,
            {centre - half, centre + Real2(half, -half), centre + half, centre + Real2(-half, half)},
            colour};
}

/// Two links of a chain.
void addChainKnob(ScreenShapes& shapes, Real2 centre, Overlay::Colour colour) {
    shapes.push_back(ScreenShape::circle(ScreenShape::Kind::Filled, centre, 11, {0, 0, 0, 0.55}));
    for (const double side : {-2.2, 2.2}) {
        shapes.push_back(
            ScreenShape::circle(ScreenShape::Kind::Loop, centre + Real2(side, -side), 4, colour));
    }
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
            const Real2 tip = seen(direction * arrowLength);
            const Real2 along = glm::normalize(tip - centre_);
            handles_.push_back({{Grip::Kind::Arrow, axis},
                                frame.posing ? std::vector{centre_ + along * (viewRingRadius + 10),
                                                           centre_ + along * (arrowLength + 4)}
                                             : std::vector{seen(direction * 14.0), tip}});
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
    if (frame.posing) {
        Handle& ring = handles_.emplace_back(Handle{{Grip::Kind::Ring, Grip::allAxes}});
        for (int step = 0; step <= 48; ++step) {
            const double angle = step * std::numbers::pi / 24;
            ring.line.push_back(centre_ + viewRingRadius * Real2(std::cos(angle), std::sin(angle)));
        }
    }
    addKnobs(view, frame);
}

void Gizmo::addKnobs(const View& view, const Frame& frame) {
    const auto add = [&](Grip grip, Real2 offset) {
        handles_.push_back({grip, {centre_ + offset - Real2(1, 0), centre_ + offset}});
    };
    if (frame.scaleAxes) {
        for (int axis = 0; axis < 3; ++axis) {
            const Real3 end =
                frame.origin + (*frame.scaleAxes)[axis] * arrowLength * view.scaleAt(frame.origin);
            // It keeps clear of the arrow's tip, however short that looks.
            if (const Real2 tip = view.project(end).value_or(centre_) - centre_;
                glm::length(tip) > 0.28 * arrowLength) {
                add({Grip::Kind::Scale, axis},
                    glm::normalize(tip) * ((frame.posing ? arrowLength + 4 : glm::length(tip)) + 22));
            }
        }
        add({Grip::Kind::Scale, Grip::allAxes}, Real2(-0.65, -0.85) * arrowLength);
    }
    if (frame.links) {
        add({Grip::Kind::Link}, Real2(0.65, -0.85) * arrowLength);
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
        } else if (handle.grip.kind == Grip::Kind::Link) {
            addChainKnob(shapes, end, handle.grip == lit ? colour : Overlay::Colour(1, 0.85, 0.3, 1));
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
