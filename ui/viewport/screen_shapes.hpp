#pragma once

#include "ui/render/overlay.hpp"

#include <cmath>
#include <numbers>

namespace tuff {

/// A 2D shape on top of a view, such as a handle or a lasso. Points are in logical pixels.
struct ScreenShape {
    /// A filled shape must be convex.
    enum class Kind { Line, Loop, Filled };

    Kind kind = Kind::Line;
    std::vector<Real2> points;
    Overlay::Colour colour{1};
    float width = 1.5F;

    static ScreenShape diamond(Real2 centre, double radius, Overlay::Colour colour) {
        return {Kind::Filled,
                {centre + Real2(0, -radius), centre + Real2(radius, 0), centre + Real2(0, radius),
                 centre + Real2(-radius, 0)},
                colour};
    }

    static ScreenShape circle(Kind kind, Real2 centre, double radius, Overlay::Colour colour,
                              float width = 1.5F) {
        constexpr int corners = 16;
        ScreenShape shape{kind, {}, colour, width};
        for (int i = 0; i < corners; ++i) {
            const double angle = 2 * std::numbers::pi * i / corners;
            shape.points.push_back(centre + radius * Real2(std::cos(angle), std::sin(angle)));
        }
        return shape;
    }
};

using ScreenShapes = std::vector<ScreenShape>;

/// Draws a closed line that shows on any colour.
inline void addMarquee(ScreenShapes& shapes, const std::vector<Real2>& points) {
    if (points.size() > 1) {
        const auto kind = points.size() > 2 ? ScreenShape::Kind::Loop : ScreenShape::Kind::Line;
        shapes.push_back({kind, points, {0, 0, 0, 0.5}, 3});
        shapes.push_back({kind, points, {1, 1, 1, 1}, 1});
    }
}

/// The dark edge sets it off from voxels of its own colour.
inline void addCasedLine(ScreenShapes& shapes, const std::vector<Real2>& points, Overlay::Colour colour,
                         float width) {
    shapes.push_back({ScreenShape::Kind::Line, points, {0, 0, 0, 0.45}, width + 2.5F});
    shapes.push_back({ScreenShape::Kind::Line, points, colour, width});
}

/// Red, green and blue for the world's X, Y and Z.
inline Overlay::Colour axisColour(Real3 direction, float opacity = 1) {
    const std::array<glm::vec3, 3> colours{{{0.94, 0.38, 0.38}, {0.50, 0.80, 0.34}, {0.38, 0.60, 0.98}}};
    return {colours[mainAxis(direction)], opacity};
}

} // namespace tuff
