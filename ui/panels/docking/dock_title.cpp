#include "ui/panels/docking/dock_title.hpp"

#include "ui/panels/docking/panel_stack.hpp"
#include "ui/panels/panel_list.hpp"

namespace tuff {
namespace {

constexpr float dockTabPadding = 6;
constexpr float dockChevronWidth = 18;
constexpr auto dockTabHeight = static_cast<float>(dockTitleHeight - 1);

/// A part of the title that stands for a panel: a click chooses or folds it, and a drag moves it.
void dockHandle(const char* id, const std::string& panel, float width, DockTitleInput& input) {
    constexpr float dragDistance = 5;
    const bool released = ImGui::InvisibleButton(id, {std::max(width, 1.0F), dockTabHeight});
    const bool moved = ImGui::GetIO().MouseDragMaxDistanceSqr[0] > dragDistance * dragDistance;
    if (ImGui::IsItemActive() && moved) {
        input.dragged = panel;
    } else if (released && !moved) {
        input.clicked = panel;
    }
    ImGui::SameLine(0, 0);
}

void drawDockTabs(Widgets& widgets, const std::vector<std::string>& tabs, const std::string& front,
                  const std::string& frontText, float room, DockTitleInput& input) {
    const auto textOf = [&](const std::string& panel) {
        return panel == front && !frontText.empty() ? frontText : panelKind(panel).title;
    };
    const auto widthOf = [&](const std::string& panel) {
        return std::ceil(widgets.widthOf(textOf(panel))) + 2 * dockTabPadding;
    };
    // The tabs behind are cut short first.
    const auto behind = static_cast<float>(tabs.size() - 1);
    const float frontWidth = std::min(widthOf(front), room - behind * 4 * dockTabPadding);
    float others = 0;
    for (const std::string& panel : tabs) {
        others += panel == front ? 0 : widthOf(panel);
    }
    const float scale = std::min(1.0F, (room - frontWidth) / std::max(others, 1.0F));
    for (const std::string& panel : tabs) {
        const float width = panel == front ? frontWidth : std::floor(widthOf(panel) * scale);
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        dockHandle(panel.c_str(), panel, width, input);
        widgets.mark("title." + panel);
        widgets.drawText(textOf(panel), corner + ImVec2(dockTabPadding, dockTabHeight / 2),
                         width - dockTabPadding,
                         panel == front || ImGui::IsItemHovered() ? theme::text : theme::mutedText);
        if (panel == front && tabs.size() > 1) {
            ImGui::GetWindowDrawList()->AddRectFilled(corner + ImVec2(dockTabPadding, dockTabHeight - 2),
                                                      corner + ImVec2(width - dockTabPadding, dockTabHeight),
                                                      ink(theme::accent));
        }
    }
}

} // namespace

DockTitleInput drawDockTitle(Widgets& widgets, const std::vector<std::string>& tabs, const std::string& front,
                             bool folded, PanelHeading& heading) {
    constexpr float endMargin = 6;
    const ImVec2 corner = ImGui::GetWindowPos();
    const float width = ImGui::GetWindowWidth();
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImGui::GetWindowSize(), ink(theme::header));

    ButtonStyle style = Widgets::titleButton(Icon::None);
    const float buttons = folded ? 0 : static_cast<float>(heading.commands.size());
    style.size.x = std::clamp(std::floor(0.42F * width / std::max(buttons, 1.0F)), 20.0F, style.size.x);
    const float buttonsStart = width - endMargin - buttons * style.size.x;

    DockTitleInput input;
    dockHandle("fold", front, dockChevronWidth, input);
    widgets.drawIcon(folded ? Icon::ChevronRight : Icon::ChevronDown, corner + ImVec2(13, dockTabHeight / 2),
                     theme::mutedText);
    widgets.tooltip(folded ? "Unfold" : "Fold", {}, "Drag a title to move its panel");
    ImGui::PushFont(widgets.headingFont());
    drawDockTabs(widgets, tabs, front, heading.text, buttonsStart - dockChevronWidth, input);
    ImGui::PopFont();
    dockHandle("rest", front, buttonsStart - ImGui::GetCursorPosX(), input);

    for (std::size_t i = 0; !folded && i < heading.commands.size(); ++i) {
        const auto& [command, icon] = heading.commands[i];
        style.icon = icon;
        ImGui::SetCursorPos({buttonsStart + style.size.x * static_cast<float>(i), 2});
        if (widgets.editor.workspace.commands.find(command)) {
            widgets.commandButton(command, style);
        } else if (widgets.button(command, style)) {
            heading.popupToOpen = command;
        }
    }
    return input;
}

} // namespace tuff
