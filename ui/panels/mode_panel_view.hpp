#pragma once

#include "ui/panels/panel_items.hpp"

#include <cstdint>

namespace tuff {

/// Draws what a mode has described. Each function draws into the current ImGui window.
class ModePanelView {
public:
    /// The title, the rows that scroll, and the buttons at the foot of the window.
    void draw(Widgets& widgets, const ModePanel& described);
    void drawSide(Widgets& widgets, const ModePanel& described) { items_.draw(widgets, described.side); }
    void drawCard(Widgets& widgets, const ModePanel& described) {
        items_.draw(widgets, described.card, PanelItems::Place::Card);
    }
    /// Call it once a frame, after the others.
    void finishFrame(Widgets& widgets, const ModePanel& described);

private:
    PanelItems items_;
    /// The ModeSwitcher::generation that was last drawn.
    std::uint64_t generation_ = 0;
};

} // namespace tuff
