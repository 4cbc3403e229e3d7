#pragma once

#include "ui/render/view.hpp"

#include <numbers>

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

    /// It is orthographic only for a side view, until the next orbit.
    bool snapped = false;

    /// It has the wide view of someone inside a scene.
    bool wide = false;

    static constexpr double radiansPerUnit = 0.007;
    static constexpr double dragFor15Degrees = std::numbers::pi / 12 / radiansPerUnit;

    View view(Real2 size) const;

    void setOrthographic(bool on) {
        orthographic = on;
        snapped = false;
    }
    /// Looks straight at one side of the model, with no perspective.
    void lookFrom(Int3 side);

    /// Looks along a level direction, with a wide view that suits someone of that height.
    void lookAsPlayer(Real3 facing, double height);
    void moveEyeTo(Real3 eye) { target += eye - view(Real2(1)).eye(); }
    /// Where it looks, level and of length one.
    Real3 heading() const { return {-std::sin(yaw), 0, -std::cos(yaw)}; }

    /// These take a drag in units of the view's size.
    void orbit(Real2 drag);
    void pan(Real2 drag, Real2 size);
    /// Multiplies all distances by `factor`, so that `anchor` stays where it is in the picture.
    void zoom(double factor, Real3 anchor, Length voxelSize);
    /// Moves until a model fills the picture. An empty or tiny one gets some room around it.
    void frame(const WorldBox& model, Length voxelSize, Real2 size);

    bool operator==(const Camera&) const = default;
};

} // namespace tuff
