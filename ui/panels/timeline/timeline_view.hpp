#pragma once

#include "ui/panels/timeline/curve_editor.hpp"
#include "ui/panels/timeline/dope_sheet.hpp"
#include "ui/panels/timeline/timeline_bars.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace tuff {

/// Draws a mode's timeline into the current ImGui window, and owns its zoom and its scrolling.
class TimelineView {
public:
    void draw(Widgets& widgets, const TimelinePanel& panel);

private:
    void drawKeys(Widgets& widgets, const TimelinePanel& panel, const Clip& clip, ImVec2 corner, ImVec2 size);
    void fit(const TimelinePanel& panel, const Clip& clip, float width);
    /// The last item must be the canvas.
    CanvasPointer readPointer();
    void navigate(const Clip& clip, float left);
    void scrollRows(const TimelinePanel& panel, ImVec2 corner, ImVec2 size);

    TimelineBars bars_;
    DopeSheet dopeSheet_;
    CurveEditor curveEditor_;

    /// Its x counts from the left of the canvas.
    TimeAxis axis_;
    /// Until the user zooms or scrolls, the clip is kept in view as it and the window change.
    bool fitted_ = true;
    std::string clipName_;
    int fitCount_ = 0;
    float rowScroll_ = 0;
    /// The chosen row that was last scrolled to.
    LayerId followed_ = LayerId::None;
    std::optional<ClipEvent> followedEvent_;

    /// The left button went down on the canvas, and has since been moved.
    bool held_ = false;
    bool moved_ = false;
    std::optional<timeline::Drag> lastDrag_;
    std::uint64_t modeGeneration_ = 0;
};

} // namespace tuff
