#pragma once

#include "ui/panels/form_panel.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/world_panel.hpp"

namespace tuff {

/// Tiles the window with panels on both sides of the viewport, so that none can cover another.
class Layout {
public:
    /// Draws the panels and the dividers between them, and returns what is left for the viewport.
    ScreenRect draw(Widgets& widgets, Viewport& viewport, PanelSizes& sizes, ImVec2 window);

private:
    FormPanel form_;
    HistoryPanel history_;
    LayersPanel layers_;
    SectionPanel section_;
};

} // namespace tuff
