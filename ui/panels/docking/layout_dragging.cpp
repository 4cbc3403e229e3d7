#include "ui/panels/docking/layout.hpp"

namespace tuff {

std::optional<std::pair<DockPlace, ScreenRect>> Layout::dropIn(const Column& column, const Dock& dock) {
    // An empty column has no width, so the window's edge stands for it.
    constexpr float edgeWidth = 48;
    constexpr float lineWidth = 4;
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const ImVec2 pointer = ImGui::GetMousePos();
    const float width = std::max(column.width, edgeWidth);
    const float left = column.index == 0 ? 0 : window.x - width;
    if (pointer.x < left || pointer.x > left + width) {
        return std::nullopt;
    }
    const auto lineAt = [&](float y) {
        return ScreenRect{{left, std::clamp(y - lineWidth / 2, 0.0F, window.y - lineWidth)},
                          {width, lineWidth}};
    };
    float bottom = 0;
    for (const Slot& slot : column.slots) {
        const float y = pointer.y - slot.corner.y;
        bottom = slot.corner.y + slot.size.y;
        if (slot.group && slot.content == Slot::Content::Panels && y > lineWidth &&
            y < dockTitleHeight - lineWidth) {
            return std::pair(DockPlace{column.index, *slot.group, true},
                             ScreenRect{{left, slot.corner.y}, {width, slot.size.y - 1}});
        }
        if (slot.group && y < slot.size.y / 2) {
            return std::pair(DockPlace{column.index, *slot.group}, lineAt(slot.corner.y));
        }
    }
    return std::pair(DockPlace{column.index, dock.columns[column.index].groups.size()},
                     column.slots.empty() ? ScreenRect{{left, 0}, {width, window.y}} : lineAt(bottom));
}

void Layout::dragPanel(const std::array<Column, 2>& columns, Dock& dock) {
    const bool released = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const std::string panel = released ? std::exchange(dragged_, "") : dragged_;
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    for (const Column& column : columns) {
        const auto drop = dropIn(column, dock);
        if (drop && released) {
            dock.move(panel, drop->first);
            insistedOn_ = panel;
            return;
        }
        if (drop) {
            const ScreenRect& mark = drop->second;
            list.AddRectFilled(toImGui(mark.corner), toImGui(mark.corner + mark.size),
                               ink(theme::accent, mark.size.y > 8 ? 0.25F : 1.0F));
            list.AddRect(toImGui(mark.corner), toImGui(mark.corner + mark.size), ink(theme::accent));
        }
    }
    if (!released) {
        const char* title = panelKind(panel).title.c_str();
        const ImVec2 size = ImGui::CalcTextSize(title) + ImVec2(16, 8);
        ImVec2 corner = ImGui::GetMousePos() + ImVec2(12, 10);
        corner.x = std::min(corner.x, ImGui::GetIO().DisplaySize.x - size.x);
        list.AddRectFilled(corner, corner + size, ink(theme::hovered), 5);
        list.AddText(corner + ImVec2(8, 4), ink(theme::text), title);
    }
}

} // namespace tuff
