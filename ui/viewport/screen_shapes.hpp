#pragma once

#include "ui/render/overlay.hpp"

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
};

using ScreenShapes = std::vector<ScreenShape>;

/// Red, green and blue for the world's X, Y and Z.
inline Overlay::Colour axisColour(Real3 direction, float opacity = 1) {
    const std::array<glm::vec3, 3> colours{{{0.94, 0.38, 0.38}, {0.50, 0.80, 0.34}, {0.38, 0.60, 0.98}}};
    return {colours[mainAxis(direction)], opacity};
}

} // namespace tuff
