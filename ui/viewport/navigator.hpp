#pragma once

#include "tuff/viewport/gesture.hpp"
#include "tuff/viewport/workbench.hpp"

namespace tuff {

/// Moves the camera: by drags, the wheel, a trackpad, or flying.
class Navigator {
public:
    enum class Drag { Orbit, Pan };
    enum class FlyKey { Forward, Back, Left, Right, Up, Down, Fast };

    explicit Navigator(Workbench& bench) : bench_(bench) {}

    /// In flight, orbiting turns the head.
    void drag(Drag kind, Real2 distance, Real2 size);
    /// Towards what is under the point. A notch of a wheel is one step.
    void zoom(double steps, Real2 point, const Picker& picker);

    bool flying() const { return speed_.has_value(); }
    void setFlying(bool on);
    void hold(FlyKey key, bool down);
    void releaseKeys() { held_ = {}; }
    bool moving() const;
    /// Flies on for that long.
    void advance(double seconds);

private:
    Workbench& bench_;
    /// In metres a second, while flying.
    std::optional<double> speed_;
    std::array<bool, 7> held_{};
};

} // namespace tuff
