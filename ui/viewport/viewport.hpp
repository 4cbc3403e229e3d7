#pragma once

#include "tuff/viewport/cursor_ghost.hpp"
#include "tuff/viewport/workbench.hpp"

namespace tuff {

enum class MouseButton { Left, Right, Middle };

/// The 3D view: it turns pointer input into camera moves and gestures, and says what to draw.
class Viewport {
public:
    explicit Viewport(Workbench& bench) : bench_(bench) {}

    void resize(Real2 size) { size_ = size; }
    View view() const { return bench_.document().camera.view(size_); }

    void press(MouseButton button, const Pointer& pointer);
    void move(const Pointer& pointer);
    void release(MouseButton button, const Pointer& pointer);
    /// Zooms towards the pointer. A notch of a wheel is one step.
    void zoom(double steps, const Pointer& pointer);
    void leave() { pointer_.reset(); }
    /// Acts as if every held button were released.
    void letGo();

    /// Whether a drag or a gesture is under way, so that the pointer belongs to the viewport wherever it is.
    bool holdsPointer() const { return gesture_ || cameraDrag_; }

    /// Ends the gesture and takes back its preview. Returns whether there was one.
    bool cancelGesture();
    void frameAll();

    Scene scene(double pixelRatio) const;
    Overlay overlay();
    /// The cell that the tool points at.
    std::optional<Int3> cursorCell() const;
    /// The size of what is being drawn, such as "4 × 2 × 3". Empty if there is nothing to measure.
    std::string measurement() const;
    std::optional<Real2> pointerPosition() const {
        return pointer_ ? std::optional(pointer_->position) : std::nullopt;
    }
    /// What the mouse does now.
    std::string hint() const;

private:
    enum class CameraDrag { Orbit, Pan };

    /// Of the committed document, so that a stroke does not climb onto its own preview.
    Picker picker() const;
    bool picksColour() const { return pointer_ && (pointer_->alt || !bench_.tools.tool->gesture); }
    std::optional<Shape> cursor() const;
    void pickColour();
    void beginGesture();
    std::optional<OperationCall> gestureCall() const;
    void previewGesture();

    Workbench& bench_;
    Real2 size_{1};
    std::optional<Pointer> pointer_;
    std::optional<CameraDrag> cameraDrag_;
    bool leftHeld_ = false;
    std::unique_ptr<Gesture> gesture_;
    /// The gesture's call, without the coordinates.
    OperationCall call_;
    CursorGhost ghost_;
};

/// Adds the commands that need no window: tools, modes, undo, layers and the view.
void addEditingCommands(Workbench& bench, Viewport& viewport);

} // namespace tuff
