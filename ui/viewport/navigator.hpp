#pragma once

#include "ui/viewport/gesture.hpp"
#include "ui/viewport/walker.hpp"
#include "ui/viewport/workbench.hpp"

namespace tuff {

/// Moves the camera: by drags, the wheel, a trackpad, flying or walking.
class Navigator {
public:
    enum class Drag { Orbit, Pan };
    enum class FlyKey { Forward, Back, Left, Right, Up, Down, Fast };

    explicit Navigator(Workbench& bench) : bench_(bench) {}

    /// In flight and on foot, orbiting turns the head.
    void drag(Drag kind, Real2 distance, Real2 size);
    /// Towards what is under the point. A notch of a wheel is one step.
    void zoom(double steps, Real2 point, const Picker& picker);

    bool flying() const { return speed_.has_value(); }
    void setFlying(bool on);
    bool walking() const { return walk_.has_value(); }
    /// It begins at the start point, with nothing clipped. Stopping brings the old view back.
    void setWalking(bool on);
    /// Stops either, for a document that is gone.
    void reset();
    std::optional<Real3> feet() const { return walk_ ? std::optional(walk_->walker.feet()) : std::nullopt; }

    bool usesKeys() const { return flying() || walking(); }
    void hold(FlyKey key, bool down);
    void releaseKeys() { held_ = {}; }
    bool moving() const;
    /// Flies or walks on for that long.
    void advance(double seconds);

private:
    struct Walk {
        Walker walker;
        /// As they were before.
        Camera camera;
        Focus::Clipping clipping;
        bool lamp;
        /// Those that the walker last met.
        LayerList layers;
    };

    double amount(FlyKey key) const { return held_[static_cast<int>(key)] ? 1 : 0; }
    void walkOn(Walk& walk, double seconds);

    Workbench& bench_;
    std::optional<Walk> walk_;
    /// In metres a second, while flying.
    std::optional<double> speed_;
    std::array<bool, 7> held_{};
};

} // namespace tuff
