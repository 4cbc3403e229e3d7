#include "ui/panels/mode_panel_view.hpp"

#include "ui/panels/imgui_compat.hpp"

#include <algorithm>
#include <utility>

namespace tuff {
namespace {

/// Three numbers count even below a row of choices.
bool startsWithTypedField(const panel::Items& items) {
    using enum ParameterType;
    bool first = true;
    for (const panel::Item& item : items) {
        const auto* field = std::get_if<panel::Field>(&item);
        const ParameterType type = field ? field->parameter.type : Choice;
        if (type != Choice) {
            const bool single =
                type == Integer || type == Real || (type == Text && field->parameter.choices.empty());
            return type == Point || type == Vector || (first && single);
        }
        first = first && !field;
    }
    return false;
}

void drawModeTitle(Widgets& widgets, const ModePanel& described) {
    constexpr const char* menu = "mode menu";
    const bool hasMenu = !described.menu.empty();
    widgets.title(described.title, described.titleButtons.size() + (hasMenu ? 1 : 0));
    if (hasMenu) {
        ImGui::SameLine(0, 0);
        if (widgets.button(menu, Widgets::titleButton(Icon::Dots))) {
            ImGui::OpenPopup(menu);
        }
    }
    for (const panel::Button& button : described.titleButtons) {
        ImGui::SameLine(0, 0);
        PanelItems::drawButton(widgets, button, Widgets::titleButton(button.icon));
    }
    widgets.commandMenu(menu, described.menu);
}

/// A text field takes these keys before the menus can.
void takeModalKeys(Widgets& widgets, bool menuWasOpen) {
    const bool escape = compat::keyPressed(PanelKey::Escape);
    if (escape || (!menuWasOpen && compat::keyPressed(PanelKey::Enter))) {
        widgets.later(
            [&modes = widgets.editor.modes, escape] { escape ? void(modes.escape()) : modes.commit(); });
    }
}

} // namespace

void ModePanelView::draw(Widgets& widgets, const ModePanel& described) {
    constexpr float footerHeight = 28;
    const ModeSwitcher& modes = widgets.editor.modes;
    const bool menuWasOpen = compat::popupOpen();
    const bool fresh = std::exchange(generation_, modes.generation()) != modes.generation();
    ImGui::PushID(modes.current()->traits().title.c_str());
    drawModeTitle(widgets, described);
    items_.draw(widgets, described.header);
    if (!described.header.empty()) {
        ImGui::Separator();
    }

    const std::string& status = described.status.text;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float spacing = ImGui::GetStyle().ItemSpacing.y;
    const float below = (status.empty() ? 0 : widgets.heightOf(status, room.x) + spacing) +
                        (described.footer.empty() ? 0 : footerHeight + spacing);
    ImGui::PushID(described.bodyId);
    ImGui::BeginChild("body", {0, std::max(room.y - below, rowHeight)});
    widgets.mark("mode.body", {{ImGui::GetWindowPos().x, ImGui::GetWindowPos().y},
                               {ImGui::GetWindowWidth(), ImGui::GetWindowHeight()}});
    if (fresh) {
        ImGui::SetScrollY(0);
    }
    if (fresh && modes.modal()) {
        // Or Tab would go to the fields of the panel that was used last.
        ImGui::SetWindowFocus();
    }
    widgets.focusNextField = fresh && modes.modal() && startsWithTypedField(described.body);
    items_.draw(widgets, described.body);
    ImGui::EndChild();
    ImGui::PopID();

    if (!status.empty()) {
        widgets.paragraph(status, PanelItems::colourOf(described.status.tone));
    }
    PanelItems::drawButtons(widgets, described.footer, footerHeight);
    if (modes.modal()) {
        takeModalKeys(widgets, menuWasOpen);
    }
    ImGui::PopID();
}

void ModePanelView::finishFrame(Widgets& widgets, const ModePanel& described) {
    if (items_.takeFinishedEdit() && described.finishEdit) {
        widgets.laterInMode(described.finishEdit);
    }
}

} // namespace tuff
