#pragma once

#include "engine/edit/shape.hpp"
#include "engine/edit/stroke.hpp"
#include "engine/parameters/value.hpp"
#include "ui/viewport/picker.hpp"
#include "ui/viewport/pointer.hpp"
#include "ui/viewport/screen_shapes.hpp"

#include <memory>

namespace tuff {

class OpenDocument;

/// A pointer that moves less than this, in pixels, has only clicked.
inline constexpr double shortestDrag = 3;

/// What a gesture starts from.
struct GestureStart {
    const OpenDocument& open;
    const Picker& picker;
    Pointer pointer;
    /// It is Paint for a tool that has no paint modes, since it works on the voxels that are there.
    PaintMode mode = PaintMode::Add;
    /// The tool's options, as arguments of its operation.
    Values options;
    /// The box around the selection, or else around the layer.
    Box subject;
    /// The layer's pivot, in half voxels.
    Int3 pivot{0};
    Volume stamp;
    /// Joints show, and so can be clicked.
    bool joints = false;

    bool adding() const { return mode == PaintMode::Add; }
    /// The cells that the tool's brush covers at the origin: one, if it has no brush.
    Shape tip() const;
};

/// What a tool points at.
struct Cursor {
    Int3 cell{0};
    Shape shape;
    /// A stamp's voxels. If there are any, they are shown in place of the shape.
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

    /// Called at the press, and so never for a hovering pointer.
    virtual void begin() {}
    virtual void move(const Picker& picker, const Pointer& pointer) = 0;
    /// Returns whether the gesture is complete. If not, it goes on until the next release.
    virtual bool release() { return true; }

    /// The operation's coordinates, of which it takes those that it has. Nothing until the pointer has
    /// touched something.
    virtual std::optional<Values> arguments() const = 0;
    /// The operation to run. Null means the tool's own.
    virtual const char* operation() const { return nullptr; }

    virtual std::optional<Cursor> cursor() const { return std::nullopt; }
    virtual void draw(ScreenShapes& /*shapes*/, const Picker& /*picker*/) const {}
    /// Text for beside the pointer. If it is empty, the size of the operation's region shows.
    virtual std::string measurement() const { return {}; }
    /// Text for beside a hovering pointer, on a handle that does not explain itself.
    virtual const char* label() const { return ""; }
    /// What the mouse does now, for the status bar.
    virtual const char* hint() const = 0;

    /// The layers that the gesture has chosen so far, if it chooses any.
    virtual std::optional<std::vector<LayerId>> choice() const { return std::nullopt; }

    /// Whether numbers that are typed during the gesture take the place of the pointer.
    virtual bool takesNumbers() const { return false; }
    void setTyped(std::vector<double> numbers) { typed_ = std::move(numbers); }
    /// Takes back the last click of a gesture that has many. Returns whether it is such a one.
    virtual bool stepBack() { return false; }

protected:
    const std::vector<double>& typed() const { return typed_; }
    /// The typed numbers as X, Y and Z, and those of `others` where fewer were typed.
    Real3 typedOver(Real3 others) const;

private:
    std::vector<double> typed_;
};

/// Words a size, such as "4 × 2 × 3".
std::string describeSize(Int3 size);
/// A number with at most three decimals.
std::string describeNumber(double number);
/// Words a distance or a place, such as "X 4  Y 0  Z -2.5".
std::string describeOffset(Real3 offset);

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
/// Translates, rotates or flips, by the part of the gizmo that is grabbed. Where that would resample a whole
/// layer, it sets the pose instead.
std::unique_ptr<Gesture> startMove(const GestureStart& start);
/// Takes a click for each of its `points`.
std::unique_ptr<Gesture> startCurve(const GestureStart& start);
/// Chooses layers, and gives the arguments of `transform`, `set-pivot` or `set-parent`.
std::unique_ptr<Gesture> startObject(const GestureStart& start);
/// Gives `points` in the world's cells.
std::unique_ptr<Gesture> startScatter(const GestureStart& start);
/// Only measures.
std::unique_ptr<Gesture> startRuler(const GestureStart& start);

} // namespace tuff
