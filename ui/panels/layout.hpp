#pragma once

#include "ui/panels/library_panel.hpp"
#include "ui/panels/mode_panel_view.hpp"
#include "ui/panels/panels.hpp"

#include <optional>

namespace tuff {

/// Tiles the window with panels on both sides of the views, so that none can cover another.
class Layout {
public:
    /// Draws the panels and the dividers between them, and returns what is left for the views.
    ScreenRect draw(Widgets& widgets, const std::optional<ModePanel>& mode, PanelSizes& sizes, ImVec2 window);

    ModePanelView modeView;

private:
    void drawLeftColumn(Widgets& widgets, const std::optional<ModePanel>& mode, PanelSizes& sizes,
                        ImVec2 size);

    HistoryPanel history_;
    LayersPanel layers_;
    LibraryPanel library_;
};

} // namespace tuff
