#pragma once

#include "ui/tools/cursor_ghost.hpp"
#include "ui/tools/strokes_across.hpp"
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

    bool takesNumbers() const { return gesture_ && gesture_->takesNumbers(); }
    /// Gives the gesture, which must take numbers, those that have been typed.
    void type(std::vector<double> numbers);
    /// See Gesture::stepBack.
    bool stepBack();

    // These describe the gesture under way, or else the one that a press at `hover` would start.
    /// The world's cell that the tool points at.
    std::optional<Int3> cursorCell(const Viewport& viewport, const std::optional<Pointer>& hover) const;
    /// `hover` is in `viewport`, and the overlay is for `seenFrom`, which may be another view.
    void draw(Overlay& overlay, const Viewport& viewport, const std::optional<Pointer>& hover,
              const View& seenFrom);
    void draw(ScreenShapes& shapes, const Viewport& viewport, const std::optional<Pointer>& hover) const;

    /// The size of what is being drawn, such as "4 × 2 × 3". Empty if there is nothing to measure.
    std::string measurement() const;
    /// See Gesture::label.
    std::string label(const Viewport& viewport, const Pointer& hover) const;
    /// What the left button and the modifiers do now.
    std::string hint(const Pointer& pointer) const;

private:
    struct PlacedCursor {
        Cursor cursor;
        Placement grid;
    };

    /// The point that the mirrors pass through, in half voxels, carried from the active layer's grid into
    /// another.
    static Int3 planesIn(const Placement& grid, Int3 planes, const Placement& active);
    /// The active layer, or for painting across layers the one under the pointer.
    ToolTarget targetAt(const Viewport& viewport, const Pointer& pointer) const;
    Picker pickerFor(const Viewport& viewport, const ToolTarget& target) const;
    std::optional<PlacedCursor> cursor(const Viewport& viewport, const std::optional<Pointer>& hover) const;
    const Operation& operation() const { return tools_.tool().operationIn(workspace_.operations); }
    /// The finished gesture of a tool that only looks, while that tool is in hand.
    const Gesture* keptGesture() const;
    void takeChoice();
    OperationCall callFor(const Gesture& gesture, Values arguments, const ToolTarget& target) const;
    bool picks(const Pointer& pointer) const { return pointer.alt || !tools_.tool().gesture; }
    PaintMode modeFor(const Pointer& pointer) const;
    GestureStart startAt(const Viewport& viewport, const Picker& picker, const Pointer& pointer) const;
    void pick(const Picker& picker, const Pointer& pointer);
    Status checkCanDraw(LayerId layer) const;
    void warnOfLinkedCopies(LayerId edited);
    void warnOfOtherLayer(const Picker& picker, const Pointer& pointer);
    std::optional<OperationCall> gestureCall() const;
    void preview();
    void commit(OperationCall call);

    Workspace& workspace_;
    ToolSettings& tools_;
    std::unique_ptr<Gesture> gesture_;
    /// The gesture's call, without the coordinates that it supplies.
    OperationCall call_;
    ToolTarget target_;
    Clipping clipping_;
    std::optional<StrokesAcross> across_;
    Tool::Subject subject_ = Tool::Subject::Voxels;
    bool selects_ = false;
    /// With the number of the document that it was made in.
    std::pair<std::unique_ptr<Gesture>, int> kept_;
    /// The document's number and the layer whose linked copies were last pointed out.
    std::pair<int, LayerId> warnedOf_;
    CursorGhost ghost_;
};

} // namespace tuff
