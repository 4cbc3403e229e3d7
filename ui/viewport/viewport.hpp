#pragma once

#include "ui/viewport/guides.hpp"
#include "ui/viewport/navigator.hpp"
#include "ui/viewport/tool_hand.hpp"

namespace tuff {

enum class MouseButton { Left, Right, Middle };

/// The 3D view: it hands pointer input to the camera, a guide or the tool, and says what to draw.
class Viewport {
public:
    explicit Viewport(Workbench& bench) : navigator(bench), bench_(bench), hand_(bench) {
        bench.endGesture = [this] { cancelGesture(); };
    }
    Viewport(const Viewport&) = delete;
    Viewport& operator=(const Viewport&) = delete;

    void resize(Real2 size) { size_ = size; }
    View view() const { return bench_.document().camera.view(size_); }
    /// Of the committed document, so that a stroke does not climb onto its own preview.
    Picker picker() const;

    void press(MouseButton button, const Pointer& pointer);
    void move(const Pointer& pointer);
    void release(MouseButton button, const Pointer& pointer);
    /// A wheel zooms, or steps through slices. A notch is one step.
    void wheel(double steps, const Pointer& pointer);
    void zoom(double steps, const Pointer& pointer);
    /// Two fingers on a trackpad orbit, pan with Shift, and act as a wheel with Ctrl.
    void swipe(Real2 distance, const Pointer& pointer);
    /// While it is held, a left drag pans, or orbits with Ctrl.
    void holdSpace(bool down) { spaceHeld_ = down; }
    void leave() { pointer_.reset(); }
    /// Acts as if every held button and key were released.
    void letGo();

    /// Whether a drag or a gesture is under way, so that the pointer belongs to the viewport wherever it is.
    bool holdsPointer() const { return hand_.busy() || cameraDrag_ || guideDrag_ || hitStart_; }
    /// Ends the gesture and takes back its preview. Returns whether there was one.
    bool cancelGesture();
    /// Ends the gesture and commits it as it stands.
    void finishGesture();
    void frameAll();
    /// The selection, or else the active layer.
    void frameSubject();
    /// Marks one of the check's flaws, and turns to it.
    void showFlaw(FlawKind kind, Int3 at);
    /// Keeps a layer that is new, or is being imported, well in view. Call it before each frame.
    void followNewLayer();

    Scene scene(double pixelRatio) const;
    Overlay overlay();
    Marks marks() const;
    /// The cell that the tool points at.
    std::optional<Int3> cursorCell() const;
    /// Text to show beside the pointer, such as "4 × 2 × 3".
    std::string measurement() const;
    std::optional<Real2> pointerPosition() const {
        return pointer_ ? std::optional(pointer_->position) : std::nullopt;
    }
    /// What the mouse does now.
    std::string hint() const;

    Navigator navigator;

private:
    struct CameraDrag {
        Navigator::Drag kind;
        MouseButton button;
    };
    struct GuideDrag {
        Guide guide;
        Real3 handle;
        Real2 origin;
        int setting;
    };

    /// The pointer, if a press would go to the tool.
    std::optional<Pointer> hover() const;
    std::optional<Guide> guideInHand() const;
    void dragGuide(const GuideDrag& drag, Real2 position);
    bool showsAllOf(const WorldBox& box) const;

    Workbench& bench_;
    /// Of the last preview that was brought into view, so that the user can then look around it.
    Box followedPreview_;
    ToolHand hand_;
    Real2 size_{1};
    std::optional<Pointer> pointer_;
    std::optional<CameraDrag> cameraDrag_;
    std::optional<GuideDrag> guideDrag_;
    /// Where the drag of a test hit began.
    std::optional<Real2> hitStart_;
    bool leftHeld_ = false;
    bool spaceHeld_ = false;
    /// What fine wheels have turned beyond whole slices.
    double partialSteps_ = 0;
};

} // namespace tuff
