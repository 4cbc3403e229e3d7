#pragma once

#include "ui/panels/widgets.hpp"

namespace tuff {

/// What the user did to a title in this frame. The names are of panels, and empty for none.
struct DockTitleInput {
    std::string clicked;
    std::string dragged;
};

/// Fills the current window with a group's tabs, and the buttons of the one in front unless it is folded.
DockTitleInput drawDockTitle(Widgets& widgets, const std::vector<std::string>& tabs, const std::string& front,
                             bool folded, PanelHeading& heading);

} // namespace tuff
