#pragma once

#include "ui/viewport/pointer.hpp"
#include "ui/viewport/screen_shapes.hpp"

namespace tuff {

/// The sun as a knob on a glass ball, which lies in a corner of a view and turns with its camera.
class SunHandle {
public:
    /// `sun` is the direction to it.
    SunHandle(const View& view, Real3 sun);

    /// Whether a press there takes the sun.
    bool holds(Real2 point) const;
    /// The direction under a point, on the side of the ball that the sun is on. Beyond the rim it goes on
    /// over the other side.
    Real3 directionAt(Real2 point) const;
    void draw(ScreenShapes& shapes, bool shining) const;

private:
    Real2 project(Real3 direction) const;
    bool faces(Real3 direction) const;

    glm::dmat3 axes_;
    Real3 sun_;
    Real2 centre_;
};

} // namespace tuff
