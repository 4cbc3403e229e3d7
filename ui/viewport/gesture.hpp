#pragma once

#include "engine/edit/shape.hpp"
#include "engine/edit/stroke.hpp"
#include "engine/parameters/value.hpp"
#include "ui/viewport/marks.hpp"
#include "ui/viewport/picker.hpp"

#include <memory>

namespace tuff {

struct Pointer {
    /// In the view's units.
    Real2 position{0};
    bool shift = false;
    bool control = false;
    bool alt = false;
    /// From 0 to 1. Nothing for a mouse.
    std::optional<double> pressure;
};

/// What a gesture starts from.
struct GestureStart {
    const Picker& picker;
    Pointer pointer;
    /// Paint for a tool that has no modes, since it works on the voxels that are there.
    PaintMode mode = PaintMode::Add;
    /// The tool's options, as arguments of its operation.
    Values options;
    /// The box around the selection, or else around the layer.
    Box subject;
    /// In half voxels.
    Int3 pivot{0};
    Volume stamp;

    bool adding() const { return mode == PaintMode::Add; }
    /// The cells that the tool's brush covers at the origin: one, if it has no brush.
    Shape tip() const;
};

/// What a tool points at.
struct Cursor {
    Int3 cell{0};
    Shape shape;
    /// If there are any, these are shown in place of the shape.
    Volume voxels;
    GridTransform voxelsPlace;

    static Cursor of(const Shape& tip, Int3 cell) { return {cell, {tip.kind, tip.box.moved(cell)}}; }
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

    /// Nothing while the pointer has touched nothing. Those that the operation lacks are dropped.
    virtual std::optional<Values> arguments() const = 0;
    /// Null for the tool's own.
    virtual const char* operation() const { return nullptr; }

    virtual std::optional<Cursor> cursor() const { return std::nullopt; }
    virtual void draw(Marks& /*marks*/, const Picker& /*picker*/) const {}
    /// Empty leaves it to the operation, which measures its region.
    virtual std::string measurement() const { return {}; }
    /// What the mouse does now, for the status bar.
    virtual const char* hint() const = 0;
};

/// "4 × 2 × 3".
std::string describeSize(Int3 size);

using GestureFactory = std::unique_ptr<Gesture> (*)(const GestureStart&);

/// Follows surfaces, and gives `points` with no gap between them however fast the pointer moves.
std::unique_ptr<Gesture> startStroke(const GestureStart& start);
/// Drags out a base, then a height, and gives the corners `start` and `end`, and the height's `axis`.
std::unique_ptr<Gesture> startBox(const GestureStart& start);
/// Gives `start` and `end`.
std::unique_ptr<Gesture> startLine(const GestureStart& start);
/// Gives the `cell` and `normal` of the face where the button is released.
std::unique_ptr<Gesture> startClick(const GestureStart& start);
/// Drags a face along its normal, and gives its `cell`, `normal`, `depth` and `mode`.
std::unique_ptr<Gesture> startFace(const GestureStart& start);
/// These give an `outline` on the picture, and its `projection`.
std::unique_ptr<Gesture> startRectangle(const GestureStart& start);
std::unique_ptr<Gesture> startLasso(const GestureStart& start);
/// Translates, rotates or flips, by the part of the gizmo that is grabbed.
std::unique_ptr<Gesture> startMove(const GestureStart& start);

} // namespace tuff
