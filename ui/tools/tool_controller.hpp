#pragma once

#include "ui/tools/cursor_ghost.hpp"
#include "ui/tools/tool.hpp"
#include "ui/viewport/viewport.hpp"

namespace tuff {

/// Works the current tool: it runs a gesture, previews its operation, and commits it as one step.
class ToolController {
public:
    ToolController(Workspace& workspace, ToolSettings& tools) : workspace_(workspace), tools_(tools) {}

    bool busy() const { return gesture_ != nullptr; }
    void press(const Viewport& viewport, const Pointer& pointer);
    void move(const Viewport& viewport, const Pointer& pointer);
    void release();
    /// Ends the gesture and takes back its preview. Returns whether there was one.
    bool cancel();

    // These describe the gesture under way, or else the one that a press at `hover` would start.
    std::optional<Cursor> cursor(const Viewport& viewport, const std::optional<Pointer>& hover) const;
    /// `hover` is in `viewport`, and the overlay is for `seenFrom`, which may be another view.
    void draw(Overlay& overlay, const Viewport& viewport, const std::optional<Pointer>& hover,
              const View& seenFrom);
    void draw(ScreenShapes& shapes, const Viewport& viewport, const std::optional<Pointer>& hover) const;

    /// The size of what is being drawn, such as "4 × 2 × 3". Empty if there is nothing to measure.
    std::string measurement() const;
    /// What the left button and the modifiers do now.
    std::string hint(const Pointer& pointer) const;

private:
    bool picks(const Pointer& pointer) const { return pointer.alt || !tools_.tool().gesture; }
    PaintMode modeFor(const Pointer& pointer) const;
    GestureStart startAt(const Viewport& viewport, const Picker& picker, const Pointer& pointer) const;
    void pick(const Picker& picker, const Pointer& pointer);
    Status checkCanDraw() const;
    void warnOfLinkedCopies();
    void warnOfOtherLayer(const Picker& picker, const Pointer& pointer);
    std::optional<OperationCall> gestureCall() const;
    void preview();
    void commit(OperationCall call);

    Workspace& workspace_;
    ToolSettings& tools_;
    std::unique_ptr<Gesture> gesture_;
    /// The gesture's call, without the coordinates that it supplies.
    OperationCall call_;
    bool selects_ = false;
    /// The document's number and the layer whose linked copies were last pointed out.
    std::pair<int, LayerId> warnedOf_;
    CursorGhost ghost_;
};

} // namespace tuff
