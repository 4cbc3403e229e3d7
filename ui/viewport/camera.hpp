#pragma once

#include "engine/document/stage/stage.hpp"
#include "ui/render/view.hpp"

#include <numbers>

namespace tuff {

/// An orbit camera, which turns about a target with Y always up.
struct Camera {
    Real3 target{0, 0.6, 0};
    /// These are in radians. With both at zero the camera looks at a model's front; pitch looks down on it.
    double yaw = 0.6;
    double pitch = 0.5;
    /// From the eye to the target, in metres.
    double distance = 6;
    bool orthographic = false;

    /// A side view has made the camera orthographic, and the next orbit ends that.
    bool snapped = false;

    /// The camera has the wide field of view of someone inside a scene.
    bool wide = false;
    /// The tangent of half the view's height, while a stage's lens takes the place of the usual one.
    std::optional<double> lens;

    static constexpr double radiansPerUnit = 0.007;
    static constexpr double dragFor15Degrees = std::numbers::pi / 12 / radiansPerUnit;

    /// A camera with the place and the lens of a saved one.
    static Camera of(const StageCamera& saved);
    /// The angle of a stage's lens, as `lens` has it. The default one is wide inside a scene.
    double lensFor(const Lens& ofStage) const;
    /// Takes a stage's projection, and turns to a diagonal if that is isometric.
    void project(Projection projection);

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
    /// The horizontal unit vector along which it looks.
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
