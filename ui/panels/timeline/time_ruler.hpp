#pragma once

#include "ui/panels/timeline/timeline_canvas.hpp"

namespace tuff {

inline constexpr float timeRulerHeight = 24;

/// The ruler above the canvas, which a click or a drag scrubs, with its lines down the canvas.
void drawTimeRuler(const TimelineCanvas& canvas);
/// The playhead, over the ruler and the canvas.
void drawPlayheadLine(const TimelineCanvas& canvas);

} // namespace tuff
