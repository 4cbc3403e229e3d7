#include "ui/panels/docking/layout.hpp"

#include "ui/panels/docking/dock_title.hpp"
#include "ui/panels/panels.hpp"

namespace tuff {
namespace {

constexpr float narrowestColumn = 226;
constexpr float grip = 5;
constexpr auto titleRowHeight = static_cast<float>(dockTitleHeight);
/// A form takes the place of this panel.
constexpr const char* formHost = "options";

/// Returns the y at which the next panel starts. With no height, a panel is as tall as its content.
template <class Draw>
float dockedPanel(const std::string& name, ImVec2 corner, ImVec2 size, ImVec2 padding, const Draw& draw) {
    // A title has no padding, and nothing to scroll to.
    const ImGuiWindowFlags scrolling =
        padding.x == 0 ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse : 0;
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::Begin(name.c_str(), nullptr,
                 scrolling | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    draw();
    const float bottom = corner.y + ImGui::GetWindowHeight();
    ImGui::End();
    return bottom + 1;
}

/// A grip on a line, which gives the line's new place along `axis` while it is dragged.
std::optional<float> divider(Widgets& widgets, const std::string& name, ImVec2 corner, float length,
                             int axis) {
    const ImVec2 size = axis == 0 ? ImVec2(grip, length) : ImVec2(length, grip);
    const float line = corner[axis];
    corner = corner - (axis == 0 ? ImVec2(2, 0) : ImVec2(0, 2));
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin(name.c_str(), nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::InvisibleButton("grip", size);
    widgets.mark(name);
    ImGuiStorage& memory = *ImGui::GetStateStorage();
    if (ImGui::IsItemActivated()) {
        memory.SetFloat(ImGui::GetID("grasp"), ImGui::GetMousePos()[axis] - line);
    }
    const float place = std::round(ImGui::GetMousePos()[axis] - memory.GetFloat(ImGui::GetID("grasp")));
    const bool dragged = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1);
    if (ImGui::IsItemActive() || ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(axis == 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    }
    ImGui::End();
    ImGui::PopStyleVar();
    return dragged ? std::optional(place) : std::nullopt;
}

/// Unlike std::clamp, it accepts a window too small for both limits.
float within(double value, float least, float most) {
    return std::round(std::max(least, std::min(static_cast<float>(value), most)));
}

float columnWidthFor(double wanted, ImVec2 window) {
    return within(wanted, narrowestColumn, window.x * (window.x < 1000 ? 0.3F : 0.35F));
}

} // namespace

Layout::Layout() {
    for (const PanelKind& kind : panelKinds()) {
        panels_[kind.name].draw = kind.make();
    }
}

bool Layout::Column::holdsMode() const {
    return std::ranges::any_of(slots, [](const Slot& slot) { return slot.content != Slot::Content::Panels; });
}

void Layout::followEditor(const Editor& editor, Dock& dock) {
    if (std::exchange(modeGeneration_, editor.modes.generation()) != editor.modes.generation()) {
        insistedOn_.clear();
    }
    // A layer's name is typed in its row.
    if (const LayerId layer = editor.document().renaming;
        std::exchange(renaming_, layer) != layer && layer != LayerId::None) {
        insistedOn_ = "layers";
        dock.reveal(insistedOn_);
    }
}

StackRequest Layout::requestOf(const Dock& dock, const DockGroup& group) const {
    constexpr double enough = 150;
    const std::string front = dock.frontOf(group);
    StackRequest request{.stretches = false, .pinned = front == insistedOn_, .folded = group.folded};
    for (const std::string& panel : dock.tabsOf(group)) {
        request.wanted = std::max(request.wanted, panelKind(panel).height);
        request.stretches = request.stretches || panelKind(panel).sizing == PanelKind::Sizing::Stretch;
    }
    request.least = std::min(request.wanted / 2, enough);
    if (!request.stretches) {
        request.wanted = std::max(request.wanted, dockTitleHeight + panels_.at(front).contentHeight);
    }
    if (!request.stretches && panelKind(front).sizing == PanelKind::Sizing::Whole) {
        request.least = request.wanted;
        request.pinned = true;
    }
    request.wanted = group.height > 0 ? group.height : request.wanted;
    return request;
}

std::vector<Layout::Slot> Layout::slotsOf(const Dock& dock, int column,
                                          const std::optional<ModePanel>& mode) const {
    constexpr StackRequest form{.wanted = 600, .least = 420, .pinned = true};
    constexpr StackRequest guest{.wanted = 420, .least = 300, .pinned = true};
    // Buttons at its foot leave less room for its rows.
    constexpr StackRequest tallGuest{.wanted = 640, .least = 500, .pinned = true};
    const DockPlace host = dock.placeOf(formHost).value_or(DockPlace());
    std::vector<Slot> slots;
    if (mode && column != host.column && mode->besideToolOptions) {
        slots.push_back(
            {Slot::Content::Mode, "mode beside", std::nullopt, mode->footer.empty() ? guest : tallGuest});
    }
    if (mode && column != host.column && !mode->side.empty()) {
        slots.push_back({Slot::Content::ModeSide, "mode side", std::nullopt, guest});
    }
    const std::vector<DockGroup>& groups = dock.columns[column].groups;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (mode && !mode->besideToolOptions && column == host.column && i == host.group) {
            slots.push_back({Slot::Content::Mode, "mode", i, form});
        } else if (const std::string front = dock.frontOf(groups[i]); !front.empty()) {
            slots.push_back({Slot::Content::Panels, front, i, requestOf(dock, groups[i])});
        }
    }
    return slots;
}

Layout::Column Layout::arrange(const Dock& dock, int index, const std::optional<ModePanel>& mode,
                               ImVec2 window) const {
    constexpr float lowWindow = 620;
    Column column{index, slotsOf(dock, index, mode)};
    column.width = column.slots.empty() ? 0 : columnWidthFor(dock.columns[index].width, window);
    column.left = index == 0 ? 0 : window.x - column.width;

    std::vector<StackRequest> requests;
    for (Slot& slot : column.slots) {
        if (column.holdsMode() && modeHeights_.contains(slot.name)) {
            slot.request.wanted = modeHeights_.at(slot.name);
        }
        // In a low window even the tools give way to a mode.
        if (column.holdsMode() && window.y < lowWindow && slot.content == Slot::Content::Panels) {
            slot.request.pinned = slot.name == insistedOn_;
        }
        requests.push_back(slot.request);
    }
    // The line below the last lies outside the window.
    const std::vector<double> heights = stackHeights(requests, window.y + 1);
    float top = 0;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        Slot& slot = column.slots[i];
        slot.folded = heights[i] == 0;
        slot.corner = {column.left, top};
        slot.size = {column.width, slot.folded ? titleRowHeight : static_cast<float>(heights[i])};
        top += slot.size.y;
    }
    return column;
}

void Layout::drawGroup(Widgets& widgets, const Slot& slot, Dock& dock) {
    DockGroup& group = *dock.groupOf(slot.name);
    Panel& panel = panels_.at(slot.name);
    DockTitleInput input;
    dockedPanel(
        "title of " + group.panels.front(), slot.corner, {slot.size.x, titleRowHeight - 1}, {0, 0},
        [&] { input = drawDockTitle(widgets, dock.tabsOf(group), slot.name, slot.folded, panel.heading); });
    if (!slot.folded) {
        const ImVec2 corner = slot.corner + ImVec2(0, titleRowHeight - 1);
        const ImVec2 size = slot.size - ImVec2(0, titleRowHeight);
        dockedPanel(slot.name, corner, size, {10, 5}, [&] {
            widgets.mark(slot.name + ".body", {{corner.x, corner.y}, {size.x, size.y}});
            widgets.dockHeading(&panel.heading);
            panel.draw(widgets);
            widgets.dockHeading(nullptr);
            panel.contentHeight = std::ceil(ImGui::GetCursorPosY()) + 1;
        });
    }

    dragged_ = input.dragged.empty() ? dragged_ : input.dragged;
    if (input.clicked == slot.name && !slot.folded) {
        // One that was opened beside a form folds only until that ends.
        group.folded = std::exchange(insistedOn_, "") != slot.name || !widgets.editor.modes.current();
    } else if (!input.clicked.empty()) {
        if ((slot.folded && !group.folded) || insistedOn_ == slot.name) {
            insistedOn_ = input.clicked;
        }
        dock.reveal(input.clicked);
    }
}

void Layout::drawColumn(Widgets& widgets, const Column& column, const std::optional<ModePanel>& mode,
                        Dock& dock) {
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    float bottom = 0;
    for (const Slot& slot : column.slots) {
        if (slot.content == Slot::Content::Panels) {
            drawGroup(widgets, slot, dock);
        } else if (mode) {
            dockedPanel(slot.name, slot.corner, slot.size - ImVec2(0, 1), padding, [&] {
                slot.content == Slot::Content::Mode ? modeView.draw(widgets, *mode)
                                                    : modeView.drawSide(widgets, *mode);
            });
        }
        bottom = slot.corner.y + slot.size.y;
    }
    if (const float rest = ImGui::GetIO().DisplaySize.y - bottom; rest > 0 && column.width > 0) {
        dockedPanel(fmt::format("rest of {}", column.index), {column.left, bottom}, {column.width, rest},
                    padding, [] {});
    }
}

void Layout::resize(const Column& column, const Slot& slot, double height, Dock& dock) {
    if (column.holdsMode()) {
        modeHeights_[slot.name] = height;
    } else {
        dock.groupOf(slot.name)->height = height;
    }
}

void Layout::drawDividers(Widgets& widgets, const Column& column, Dock& dock) {
    constexpr float lowest = 72;
    std::vector<const Slot*> open;
    for (const Slot& slot : column.slots) {
        if (!slot.folded) {
            open.push_back(&slot);
        }
    }
    for (std::size_t i = 0; i + 1 < open.size(); ++i) {
        const Slot& above = *open[i];
        const Slot& below = *open[i + 1];
        const std::optional<float> y = divider(widgets, "divider." + above.name,
                                               above.corner + ImVec2(0, above.size.y - 1), column.width, 1);
        if (!y) {
            continue;
        }
        // All keep the heights that they show, so that only this divider moves.
        for (const Slot* slot : open) {
            if (slot->request.stretches || slot->size.y != slot->request.wanted) {
                resize(column, *slot, slot->size.y, dock);
            }
        }
        const float both = above.size.y + below.size.y;
        const float upper = within(*y + 1 - above.corner.y, lowest, both - lowest);
        resize(column, above, upper, dock);
        resize(column, below, std::max(both - upper, lowest), dock);
    }

    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const bool left = column.index == 0;
    if (column.width > 0) {
        if (const std::optional<float> x = divider(widgets, left ? "divider.left" : "divider.right",
                                                   {left ? column.width : column.left - 1, 0}, window.y, 0)) {
            dock.columns[column.index].width = columnWidthFor(left ? *x : window.x - *x - 1, window);
        }
    }
}

float Layout::drawTimeline(Widgets& widgets, const TimelinePanel& timeline, float left, float width) {
    constexpr float lowest = 150;
    constexpr float leftForViews = 200;
    const float window = ImGui::GetIO().DisplaySize.y;
    const float height = within(timelineHeight_, lowest, window - leftForViews);
    const float line = window - height - 1;
    dockedPanel("timeline", {left, line + 1}, {width, height}, {0, 0},
                [&] { timelineView_.draw(widgets, timeline); });
    if (const std::optional<float> y = divider(widgets, "divider.timeline", {left, line}, width, 1)) {
        timelineHeight_ = window - *y - 1;
    }
    return line;
}

ScreenRect Layout::draw(Widgets& widgets, const std::optional<ModePanel>& mode, Dock& dock, ImVec2 window) {
    followEditor(widgets.editor, dock);
    // A mode with a timeline takes no room in the columns.
    const TimelinePanel* timeline = mode ? mode->timeline.get() : nullptr;
    const std::optional<ModePanel> none;
    const std::optional<ModePanel>& docked = timeline ? none : mode;
    const std::array columns{arrange(dock, 0, docked, window), arrange(dock, 1, docked, window)};
    for (const Column& column : columns) {
        drawColumn(widgets, column, docked, dock);
    }

    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    const float left = columns[0].width > 0 ? columns[0].width + 1 : 0;
    const float width = columns[1].left - left - (columns[1].width > 0 ? 1.0F : 0.0F);
    const float top = dockedPanel("guides", {left, 0}, {width, 0}, padding, [&] { drawGuideBar(widgets); });
    float bottom = window.y;
    if (timeline) {
        bottom = drawTimeline(widgets, *timeline, left, width);
    } else if (const Layer* flipbook = flipbookInHand(widgets.editor.document())) {
        bottom -= rowHeight + 17;
        dockedPanel("frames", {left, bottom + 1}, {width, window.y - bottom - 1}, padding,
                    [&] { drawFrameBar(widgets, *flipbook); });
    }

    for (const Column& column : columns) {
        drawDividers(widgets, column, dock);
    }
    if (!dragged_.empty()) {
        dragPanel(columns, dock);
    }
    return {{left, top}, glm::max(Real2(width, bottom - top), 1.0)};
}

} // namespace tuff
