#pragma once

#include "ui/panels/docking/panel_stack.hpp"
#include "ui/panels/mode_panel_view.hpp"
#include "ui/panels/panel_list.hpp"
#include "ui/panels/timeline/timeline_view.hpp"

#include <map>
#include <optional>

namespace tuff {

/// Tiles the window with a Dock's panels on both sides of the views, so that none can cover another.
class Layout {
public:
    Layout();

    /// Draws the panels and the dividers between them, and returns what is left for the views.
    ScreenRect draw(Widgets& widgets, const std::optional<ModePanel>& mode, Dock& dock, ImVec2 window);

    ModePanelView modeView;

private:
    struct Panel {
        PanelDrawer draw;
        PanelHeading heading;
        /// As it was last drawn.
        float contentHeight = 0;
    };

    /// A stretch of a column, for one frame.
    struct Slot {
        enum class Content { Panels, Mode, ModeSide };

        Content content = Content::Panels;
        /// The panel in front, or a name for the mode's part.
        std::string name;
        /// The group that it shows, or whose place the mode has taken.
        std::optional<std::size_t> group;
        StackRequest request;
        ImVec2 corner;
        /// With the line below it.
        ImVec2 size;
        bool folded = false;
    };

    struct Column {
        int index = 0;
        std::vector<Slot> slots;
        float left = 0;
        float width = 0;

        bool holdsMode() const;
    };

    void followEditor(const Editor& editor, Dock& dock);
    StackRequest requestOf(const Dock& dock, const DockGroup& group) const;
    std::vector<Slot> slotsOf(const Dock& dock, int column, const std::optional<ModePanel>& mode) const;
    Column arrange(const Dock& dock, int index, const std::optional<ModePanel>& mode, ImVec2 window) const;
    void drawColumn(Widgets& widgets, const Column& column, const std::optional<ModePanel>& mode, Dock& dock);
    void drawGroup(Widgets& widgets, const Slot& slot, Dock& dock);
    void drawDividers(Widgets& widgets, const Column& column, Dock& dock);
    void resize(const Column& column, const Slot& slot, double height, Dock& dock);
    /// At the foot of the window, with a divider above it. Returns the y of that.
    float drawTimeline(Widgets& widgets, const TimelinePanel& timeline, float left, float width);
    /// Marks where the dragged panel would go, and moves it there at the release.
    void dragPanel(const std::array<Column, 2>& columns, Dock& dock);
    /// The place under the pointer and the mark for it, if the pointer is in that column.
    static std::optional<std::pair<DockPlace, ScreenRect>> dropIn(const Column& column, const Dock& dock);

    std::map<std::string, Panel> panels_;
    /// By slot, the heights that were set in a column while a mode was in it. The dock keeps its own.
    std::map<std::string, double> modeHeights_;
    /// The panel that the user opened although there was no room for it, so that others give way instead.
    std::string insistedOn_;
    std::string dragged_;
    TimelineView timelineView_;
    float timelineHeight_ = 280;
    std::uint64_t modeGeneration_ = 0;
    LayerId renaming_ = LayerId::None;
};

} // namespace tuff
