#pragma once

#include "ui/viewport/cursor_ghost.hpp"
#include "ui/viewport/workbench.hpp"

namespace tuff {

/// Works the tool in hand: it runs a gesture, previews its operation, and commits it as one step.
class ToolHand {
public:
    explicit ToolHand(Workbench& bench) : bench_(bench) {}

    bool busy() const { return gesture_ != nullptr; }
    void press(const Picker& picker, const Pointer& pointer);
    void move(const Picker& picker, const Pointer& pointer);
    void release();
    /// Ends the gesture and takes back its preview. Returns whether there was one.
    bool cancel();

    // These describe the gesture under way, or else the one that a press at `hover` would start.
    std::optional<Cursor> cursor(const Picker& picker, const std::optional<Pointer>& hover) const;
    void draw(Overlay& overlay, const Picker& picker, const std::optional<Pointer>& hover);
    void draw(Marks& marks, const Picker& picker, const std::optional<Pointer>& hover) const;

    /// The size of what is being drawn, such as "4 × 2 × 3". Empty if there is nothing to measure.
    std::string measurement() const;
    /// What the left button and the modifiers do now.
    std::string hint(const Pointer& pointer) const;

private:
    bool picks(const Pointer& pointer) const { return pointer.alt || !bench_.tools.tool().gesture; }
    PaintMode modeFor(const Pointer& pointer) const;
    GestureStart startAt(const Picker& picker, const Pointer& pointer) const;
    void pick(const Picker& picker, const Pointer& pointer);
    Status checkCanDraw() const;
    void warnOfLinkedCopies();
    void warnOfOtherLayer(const Picker& picker, const Pointer& pointer);
    std::optional<OperationCall> gestureCall() const;
    void preview();
    void commit(OperationCall call);

    Workbench& bench_;
    std::unique_ptr<Gesture> gesture_;
    /// The gesture's call, without the coordinates.
    OperationCall call_;
    bool selects_ = false;
    /// The document's number and the layer whose linked copies were last pointed out.
    std::pair<int, LayerId> warnedOf_;
    CursorGhost ghost_;
};

} // namespace tuff
