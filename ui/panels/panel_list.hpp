#pragma once

#include "ui/panels/docking/dock.hpp"

namespace tuff {

class Widgets;

/// Draws into the current ImGui window. Its first Widgets::heading becomes the panel's title.
using PanelDrawer = std::function<void(Widgets&)>;

/// A panel that the user can move, fold and hide.
struct PanelKind {
    enum class Sizing {
        /// It shares the column's spare room, as a list does.
        Stretch,
        /// It is as tall as its content, and at least `height`.
        Content,
        /// The same, and it is the last to give way in a small window.
        Whole
    };

    /// The name must not change, as users' settings refer to it. It has only letters.
    std::string name;
    std::string title;
    /// Each window calls it once, with its OpenGL context current.
    PanelDrawer (*make)() = nullptr;
    /// Where it starts: the column, and the row in that. Panels of one row are tabs, the first in front.
    int column = 0;
    std::size_t row = 0;
    double height = 0;
    Sizing sizing = Sizing::Stretch;
};

const std::vector<PanelKind>& panelKinds();
/// There must be such a panel.
const PanelKind& panelKind(std::string_view name);
/// What Window > Reset Layout gives.
Dock standardDock();

} // namespace tuff
