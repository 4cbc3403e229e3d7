#pragma once

#include "tuff/core/value.hpp"
#include "tuff/edit/shape.hpp"
#include "tuff/edit/stroke.hpp"
#include "tuff/viewport/picker.hpp"

#include <memory>

namespace tuff {

struct Pointer {
    /// In the view's units.
    Real2 position{0};
    bool shift = false;
    bool control = false;
    bool alt = false;
};

/// What a gesture starts from.
struct GestureStart {
    const Picker& picker;
    Pointer pointer;
    PaintMode mode = PaintMode::Add;
    /// The tool's options, as arguments of its operation.
    const Values& options;
};

/// Turns pointer movement into the coordinates of an operation. A hovering pointer is a gesture that
/// has only just started.
class Gesture {
public:
    Gesture() = default;
    Gesture(const Gesture&) = delete;
    Gesture& operator=(const Gesture&) = delete;
    virtual ~Gesture() = default;

    virtual void move(const Picker& picker, const Pointer& pointer) = 0;
    /// Returns whether the gesture is complete. If not, it goes on until the next release.
    virtual bool release() { return true; }

    /// Nothing while the pointer has touched nothing.
    virtual std::optional<Values> arguments() const = 0;
    /// What to outline at the pointer.
    virtual std::optional<Shape> cursor() const = 0;
    /// What the mouse does now, for the status bar.
    virtual const char* hint() const = 0;
};

using GestureFactory = std::unique_ptr<Gesture> (*)(const GestureStart&);

/// Follows surfaces, and gives `points` with no gap between them however fast the pointer moves.
std::unique_ptr<Gesture> startStroke(const GestureStart& start);
/// Drags out a base, then a height, and gives the corners `start` and `end`.
std::unique_ptr<Gesture> startBox(const GestureStart& start);

} // namespace tuff
