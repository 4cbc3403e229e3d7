#pragma once

#include "ui/viewport/camera.hpp"
#include "ui/viewport/picker.hpp"
#include "ui/viewport/walker.hpp"
#include "ui/workspace/workspace.hpp"

namespace tuff {

class Viewport;

/// Moves a view's camera: by drags, the wheel, a trackpad, flying or walking.
class Navigator {
public:
    enum class Drag { Orbit, Pan };
    enum class MoveKey { Forward, Back, Left, Right, Up, Down, Fast };

    Navigator(Workspace& workspace, Viewport& viewport) : workspace_(workspace), viewport_(viewport) {}

    /// In flight and on foot, orbiting turns the head.
    void drag(Drag kind, Real2 distance);
    /// Zooms towards what is under the point. A notch of a wheel is one step.
    void zoom(double steps, Real2 point, const Picker& picker);

    bool flying() const { return speed_.has_value(); }
    void setFlying(bool on);
    bool walking() const { return walk_.has_value(); }
    /// A walk begins at the start point, with nothing clipped. Stopping brings the old view back.
    void setWalking(bool on);
    /// Stops flying and walking, for a document that is gone.
    void reset();
    std::optional<Real3> feet() const { return walk_ ? std::optional(walk_->walker.feet()) : std::nullopt; }

    bool usesKeys() const { return flying() || walking(); }
    void hold(MoveKey key, bool down);
    void releaseKeys() { held_ = {}; }
    bool moving() const;
    /// Flies or walks on for that long.
    void advance(double seconds);

private:
    struct Walk {
        Walker walker;
        /// The view as it was before the walk.
        Camera camera;
        Clipping::Kind clipping;
        bool lamp;
        /// The layers that the walker last collided with.
        LayerList layers;
    };

    double amount(MoveKey key) const { return held_[static_cast<int>(key)] ? 1 : 0; }
    void walkOn(Walk& walk, double seconds);

    Workspace& workspace_;
    Viewport& viewport_;
    std::optional<Walk> walk_;
    /// The speed of flight in metres a second. Nothing unless the camera flies.
    std::optional<double> speed_;
    std::array<bool, 7> held_{};
};

} // namespace tuff
