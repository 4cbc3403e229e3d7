#pragma once

#include "ui/editor/mode_switcher.hpp"
#include "ui/tools/guides.hpp"
#include "ui/tools/tool_controller.hpp"
#include "ui/tools/typed_numbers.hpp"
#include "ui/viewport/view_layout.hpp"

#include <optional>
#include <string>
#include <vector>

namespace tuff {

/// A wheel zooms and two fingers orbit, unless the user chooses one for both, as not every system tells them
/// apart.
enum class Scrolling { ByDevice, Zooms, Orbits };

/// Hands pointer input to the view under the pointer, and there to the camera, the mode, a guide or the tool.
/// A drag stays with the view in which it began. Positions are the window's.
class ViewInput : private Workspace::Observer {
public:
    ViewInput(Workspace& workspace, ViewLayout& views, ToolSettings& tools, ModeSwitcher& modes)
        : Observer(workspace), workspace_(workspace), views_(views), tools_(tools), modes_(modes),
          controller_(workspace, tools) {}

    /// A press, the wheel and a trackpad also make the view under the pointer the active one.
    void press(MouseButton button, const Pointer& pointer);
    void move(const Pointer& pointer);
    void release(MouseButton button, const Pointer& pointer);
    /// A wheel zooms, or steps through slices. A notch is one step.
    void wheel(double steps, const Pointer& pointer);
    void zoom(double steps, const Pointer& pointer);
    /// Two fingers on a trackpad orbit, pan with Shift, and act as a wheel with Ctrl.
    void swipe(Real2 distance, const Pointer& pointer);
    /// While Space is held, a left drag pans, or orbits with Ctrl.
    void holdSpace(bool down) { spaceHeld_ = down; }
    /// The pointer is no longer over any view.
    void leave() { pointer_.reset(); }
    /// Acts as if every held button and key were released.
    void letGo();
    /// Makes the view under the pointer the active one, so that a key works there.
    void activatePointedView();

    /// Whether a drag or a gesture is under way, so that the pointer belongs to its view wherever it is.
    bool holdsPointer() const { return controller_.busy() || cameraDrag_ || guideDrag_ || modeDragStart_; }
    bool toolBusy() const { return controller_.busy(); }
    /// Ends the gesture and takes back its preview. Returns whether there was one.
    bool cancelGesture();
    /// Ends the gesture and commits it as it stands.
    void finishGesture();

    /// Whether the drag that is under way takes typed numbers.
    bool takesNumbers() const { return guideDrag_ || controller_.takesNumbers(); }
    /// Takes a key as TypedNumbers does, or '\n', which finishes the drag.
    void type(char key);

    std::optional<Real2> pointerPosition() const {
        return pointer_ ? std::optional(pointer_->position) : std::nullopt;
    }
    /// The view that the pointer is over or is held by. If there is none, the active one.
    Viewport& pointedView() const;

    /// These draw the guides and the tool's cursor.
    void addToOverlay(Overlay& overlay, Viewport& viewport);
    ScreenShapes screenShapes(Viewport& viewport) const;
    /// The world's cell that the tool points at.
    std::optional<Int3> cursorCell() const;
    /// Text to show beside the pointer, such as "4 × 2 × 3".
    std::string measurement() const;
    /// What the mouse does now.
    std::string hint() const;

    Scrolling scrolling = Scrolling::ByDevice;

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

    void previewInterrupted() override { cancelGesture(); }
    void documentClosing() override;

    /// The pointer in the coordinates of `pointedView`.
    Pointer inView(Pointer pointer) const;
    /// Notes where the pointer is, activates its view, and returns that.
    Viewport& pointAt(const Pointer& pointer);
    void pressLeft(const Pointer& pointer);
    /// The pointer in its view, if a press would go to the tool.
    std::optional<Pointer> hover() const;
    std::vector<Guide> guidesIn(Viewport& viewport) const;
    std::optional<Guide> guideInHand() const;
    void dragGuide(const GuideDrag& drag, Real2 position);
    std::string toolHint() const;

    Workspace& workspace_;
    ViewLayout& views_;
    ToolSettings& tools_;
    ModeSwitcher& modes_;
    ToolController controller_;
    TypedNumbers typed_;
    std::optional<Pointer> pointer_;
    /// The view of the last press. It counts only while `holdsPointer`.
    Viewport* pressedView_ = nullptr;
    std::optional<CameraDrag> cameraDrag_;
    std::optional<GuideDrag> guideDrag_;
    std::optional<Real2> modeDragStart_;
    bool leftHeld_ = false;
    bool spaceHeld_ = false;
    /// What fine wheels have turned beyond whole slices.
    double partialSteps_ = 0;
};

} // namespace tuff
