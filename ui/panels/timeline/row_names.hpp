#pragma once

#include "ui/panels/timeline/timeline_canvas.hpp"

namespace tuff {

/// The column of names, from `left` to the canvas, with the rows' backgrounds across both. The last item must
/// be the column's button.
void drawRowNames(const TimelineCanvas& canvas, float left);

} // namespace tuff
