#pragma once

#include "ui/editor/timeline_panel.hpp"

namespace tuff {

class AnimateMode;

/// Adds the buttons, menus and fields that go with the clip and the selection that a timeline has.
void addTimelineControls(TimelinePanel& made, AnimateMode& mode);

} // namespace tuff
