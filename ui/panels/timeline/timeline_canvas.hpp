#pragma once

#include "ui/editor/timeline_panel.hpp"
#include "ui/panels/widgets.hpp"

#include <functional>
#include <optional>
#include <string>
#include <utility>

namespace tuff {

inline constexpr float timelineRowHeight = 22;
/// The names of the popups that a right click opens.
inline constexpr const char* keyMenuPopup = "key menu";
inline constexpr const char* eventMenuPopup = "event menu";

/// From seconds to the window's x, and back.
struct TimeAxis {
    /// Where time 0 lies.
    double origin = 0;
    double pixelsPerSecond = 1;

    /// Far beyond the window, all places are the same.
    float xOf(double time) const;
    double timeAt(float x) const { return (x - origin) / pixelsPerSecond; }
};

/// The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is no less than a positive number.
double roundStepAbove(double least);

/// The left button on the area of the keys, in one frame.
struct CanvasPointer {
    ImVec2 at;
    /// Where the button went down.
    ImVec2 from;
    bool hovers = false;
    bool pressed = false;
    bool doubleClicked = false;
    /// It is held, and has been moved since the press.
    bool drags = false;
    bool startsDrag = false;
    /// It was let go, with no drag or after one.
    bool clicked = false;
    bool dropped = false;
    /// The right button was clicked.
    bool asksForMenu = false;
    bool shift = false;
    bool control = false;
};

/// What the dope sheet and the curve editor draw on, for one frame.
struct TimelineCanvas {
    Widgets& widgets;
    const TimelinePanel& panel;
    const Clip& clip;
    TimeAxis axis;
    ImVec2 least;
    ImVec2 most;
    /// The y of the first row, which may be scrolled out of sight.
    float rowsTop = 0;
    CanvasPointer pointer;
    /// What the mode was last told of the drag that is under way.
    std::optional<timeline::Drag>& lastDrag;

    float topOf(int row) const { return rowsTop + timelineRowHeight * static_cast<float>(row); }
    /// It may be no row's.
    int rowAt(float y) const;
    /// The rows that lie between two heights, as the first and the one after the last.
    std::pair<int, int> rowsBetween(float top, float bottom) const;
    /// The frame to which the drag has taken what was at a time, in seconds.
    double draggedTime(double time) const;

    void drag(const timeline::Drag& now) const;
    void select(KeySet keys) const;
    /// Selects keys by a click or a box. With Shift or Ctrl they join the selection, or leave it if
    /// `toggles` and they all are in it.
    void pick(const KeySet& keys, bool toggles) const;
    bool allSelected(const KeySet& keys) const;
    /// Draws the box that is being dragged.
    void drawBox() const;
    /// Names a small area, so that it can be found on the screen.
    void mark(const std::string& name, ImVec2 centre) const;
};

/// A square for a step, a diamond for a straight line, a bow tie for easing and a disc for a Bézier curve.
void drawKeyShape(ImVec2 centre, float radius, Interpolation interpolation, ImU32 colour);

} // namespace tuff
