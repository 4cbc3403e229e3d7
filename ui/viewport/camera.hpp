#pragma once

#include "tuff/render/view.hpp"

namespace tuff {

/// Turns about a target, with Y always up.
struct Camera {
    Real3 target{0, 0.6, 0};
    /// Radians. With both at zero the camera looks at a model's front; pitch looks down on it.
    double yaw = 0.6;
    double pitch = 0.5;
    /// Metres.
    double distance = 6;
    bool orthographic = false;

    View view(Real2 size) const;

    /// These take a drag in units of the view's size.
    void orbit(Real2 drag);
    void pan(Real2 drag, Real2 size);
    /// Multiplies all distances by `factor`, so that `anchor` stays where it is in the picture.
    void zoom(double factor, Real3 anchor, Length voxelSize);
    /// Moves until the box fills the picture.
    void frame(const WorldBox& box, Real2 size);
};

} // namespace tuff
