#include "ui/panels/timeline/timeline_bars.hpp"

#include "engine/animation/clips.hpp"
#include "ui/panels/imgui_compat.hpp"
#include "ui/panels/panel_items.hpp"
#include "ui/tools/typed_numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <variant>

namespace tuff {
namespace {

constexpr float timelineFieldWidth = 48;
constexpr float controlGap = 4;
constexpr float transportWidth = 23;

float widthOfControl(const Widgets& widgets, const timeline::Control& control) {
    if (const auto* button = std::get_if<panel::Button>(&control)) {
        return button->label.empty() ? rowHeight : std::ceil(widgets.widthOf(button->label)) + 14;
    }
    if (const auto* menu = std::get_if<timeline::Menu>(&control)) {
        return std::ceil(widgets.widthOf(menu->label)) + 30;
    }
    const std::string& label = std::get<timeline::Field>(control).label;
    return timelineFieldWidth + (label.empty() ? 0 : std::ceil(widgets.widthOf(label)) + 8);
}

float widthOfControls(const Widgets& widgets, const timeline::Controls& controls) {
    float width = 0;
    for (const timeline::Control& control : controls) {
        width += widthOfControl(widgets, control) + controlGap;
    }
    return width;
}

/// Moves the cursor so that what is that wide ends at the right of the row.
void alignRightFor(float width) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
}

void drawBarLabel(Widgets& widgets, std::string_view text) {
    const float width = std::ceil(widgets.widthOf(text));
    widgets.drawText(text, ImGui::GetCursorScreenPos() + ImVec2(3, rowHeight / 2), width + 1,
                     theme::mutedText);
    ImGui::Dummy({width + 8, rowHeight});
    ImGui::SameLine(0, 0);
}

/// A button with an arrow, which opens the popup of its name.
void dropDownButton(Widgets& widgets, const std::string& name, std::string_view label, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (widgets.button(name, {.size = {width, rowHeight}})) {
        ImGui::OpenPopup(name.c_str());
    }
    widgets.drawText(label, corner + ImVec2(8, rowHeight / 2), width - 28, theme::text);
    widgets.drawIcon(Icon::ChevronDown, corner + ImVec2(width - 12, rowHeight / 2), theme::mutedText);
}

void drawClipChooser(Widgets& widgets, const TimelinePanel& panel, float width) {
    constexpr const char* name = "timeline.clip";
    constexpr const char* rest = "Rest pose";
    const std::optional<std::string> current = panel.clip ? std::optional((*panel.clip)->name) : std::nullopt;
    dropDownButton(widgets, name, current.value_or(rest), width);
    widgets.tooltip("The clip on show");
    if (!ImGui::BeginPopup(name)) {
        return;
    }
    for (int i = 0; i <= std::ssize(panel.clipNames); ++i) {
        const std::optional<std::string> clip = i > 0 ? std::optional(panel.clipNames[i - 1]) : std::nullopt;
        const ImVec2 left = ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetFontSize() / 2);
        ImGui::PushID(i);
        if (ImGui::Selectable("", clip == current, 0, {180, 0})) {
            widgets.laterInMode(std::bind_front(panel.showClip, clip));
        }
        ImGui::PopID();
        if (ImGui::IsItemVisible()) {
            widgets.mark(fmt::format("{}.{}", name, i));
            widgets.drawText(clip.value_or(rest), left, 180, clip ? theme::text : theme::mutedText);
        }
    }
    ImGui::EndPopup();
}

/// Over the last item: an arrow, and at its tip nothing for a frame, a diamond for a key or a bar for an end.
void drawTransportGlyph(int fromMiddle, ImU32 colour) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float way = fromMiddle < 0 ? -1 : 1;
    const ImVec2 centre = ImGui::GetItemRectMin() + ImVec2(std::floor(transportWidth / 2), rowHeight / 2);
    const auto at = [&](float x, float y) { return centre + ImVec2(x * way, y); };
    if (std::abs(fromMiddle) == 1) {
        const std::array chevron{at(-2, -4.5F), at(2.5F, 0), at(-2, 4.5F)};
        list.AddPolyline(chevron.data(), 3, colour, 0, 1.7F);
        return;
    }
    list.AddTriangleFilled(at(-6, -4.5F * way), at(1, 0), at(-6, 4.5F * way), colour);
    if (std::abs(fromMiddle) == 2) {
        list.AddNgonFilled(at(4.5F, 0), 3.6F, colour, 4);
    } else {
        list.AddRectFilled(at(2, 0) - ImVec2(1, 5), at(2, 0) + ImVec2(1, 5), colour);
    }
}

void drawTransport(Widgets& widgets, const TimelinePanel& panel) {
    for (int i = 0; i < std::ssize(panel.transport); ++i) {
        if (i == 3) {
            widgets.commandButton(panel.transport[i], {.icon = panel.playing ? Icon::Pause : Icon::Play});
        } else {
            widgets.commandButton(panel.transport[i], {.size = {transportWidth, rowHeight}, .flat = true});
            drawTransportGlyph(i - 3, ink(theme::text));
        }
        ImGui::SameLine(0, 0);
    }
}

} // namespace

void TimelineBars::drawField(Widgets& widgets, const timeline::Field& field) {
    if (!field.label.empty()) {
        drawBarLabel(widgets, field.label);
    }
    ImGui::SetNextItemWidth(timelineFieldWidth);
    if (std::string text = field.text;
        widgets.textField(field.name, text, ImGuiInputTextFlags_AutoSelectAll)) {
        typed_ = text;
    }
    if (ImGui::IsItemDeactivatedAfterEdit() && !compat::keyPressed(PanelKey::Escape)) {
        widgets.laterInMode(std::bind_front(field.accept, typed_));
    }
    if (field.axis) {
        markAxis(*field.axis);
    }
    widgets.tooltip(field.help);
}

void TimelineBars::drawControls(Widgets& widgets, const timeline::Controls& controls) {
    for (const timeline::Control& control : controls) {
        const float width = widthOfControl(widgets, control);
        if (const auto* button = std::get_if<panel::Button>(&control)) {
            PanelItems::drawButton(widgets, *button,
                                   {.size = {width, rowHeight}, .flat = button->label.empty()});
        } else if (const auto* menu = std::get_if<timeline::Menu>(&control)) {
            dropDownButton(widgets, menu->name, menu->label, width);
            widgets.tooltip(menu->help);
            widgets.commandMenu(menu->name.c_str(), menu->items);
        } else {
            drawField(widgets, std::get<timeline::Field>(control));
        }
        ImGui::SameLine(0, controlGap);
    }
}

void TimelineBars::drawTime(Widgets& widgets, const TimelinePanel& panel, const Clip& clip, float room) {
    constexpr float secondsWidth = 52;
    if (room < timelineFieldWidth + 6) {
        return;
    }
    const auto goTo = [go = panel.goTo, rate = clip.frameRate](const std::string& typed) {
        if (const std::optional<double> frame = evaluateArithmetic(typed); frame && std::isfinite(*frame)) {
            go(*frame / rate);
        }
    };
    const double frame = panel.time * clip.frameRate;
    drawField(widgets, {"timeline.frame", "",
                        fmt::format("{:g}", panel.playing ? std::floor(frame) : std::round(frame * 10) / 10),
                        fmt::format("The frame on show, from 0 to {}", frameCountOf(clip)), goTo});
    ImGui::SameLine(0, 6);
    if (room >= timelineFieldWidth + 6 + secondsWidth) {
        widgets.drawText(fmt::format("{:.2f} s", panel.time),
                         ImGui::GetCursorScreenPos() + ImVec2(0, rowHeight / 2), secondsWidth,
                         theme::mutedText);
        ImGui::Dummy({secondsWidth, rowHeight});
        ImGui::SameLine(0, 0);
    }
}

void TimelineBars::drawUpper(Widgets& widgets, const TimelinePanel& panel) {
    constexpr const char* clipMenu = "timeline.clip-menu";
    const float switches = widthOfControls(widgets, panel.switches);
    const float tools = widthOfControls(widgets, panel.tools);
    drawClipChooser(widgets, panel, ImGui::GetContentRegionAvail().x > 680 ? 118 : 84);
    ImGui::SameLine(0, 0);
    if (widgets.button(clipMenu, {.icon = Icon::Dots, .flat = true, .colour = theme::mutedText})) {
        ImGui::OpenPopup(clipMenu);
    }
    widgets.tooltip("Add, rename, delete and generate clips");
    widgets.commandMenu(clipMenu, panel.clipMenu);
    ImGui::SameLine(0, controlGap);
    // A narrow window loses the time first, and then the tools. The menu bar has them too.
    if (panel.clip) {
        drawTransport(widgets, panel);
        ImGui::SameLine(0, controlGap);
        drawTime(widgets, panel, **panel.clip, ImGui::GetContentRegionAvail().x - tools - switches);
        if (ImGui::GetContentRegionAvail().x >= tools + switches) {
            drawControls(widgets, panel.tools);
        }
    }
    alignRightFor(switches);
    drawControls(widgets, panel.switches);
    ImGui::NewLine();
}

void TimelineBars::drawPrompt(Widgets& widgets, const TimelinePanel& panel, const timeline::Field& prompt) {
    drawBarLabel(widgets, prompt.label);
    widgets.focusNextField = !answer_;
    std::string text = answer_.value_or(prompt.text);
    ImGui::SetNextItemWidth(200);
    widgets.textField(prompt.name, text, ImGuiInputTextFlags_AutoSelectAll);
    answer_ = text;
    if (ImGui::IsItemDeactivated()) {
        compat::keyPressed(PanelKey::Escape) ? widgets.laterInMode(panel.dismissPrompt)
                                             : widgets.laterInMode(std::bind_front(prompt.accept, text));
    }
    ImGui::SameLine(0, 8);
    drawBarLabel(widgets, "Enter: accept   ·   Esc: cancel");
}

void TimelineBars::drawLower(Widgets& widgets, const TimelinePanel& panel) {
    if (panel.prompt) {
        drawPrompt(widgets, panel, *panel.prompt);
    } else {
        answer_.reset();
        const float keys = widthOfControls(widgets, panel.keyControls);
        if (keys == 0 ||
            keys + widthOfControls(widgets, panel.clipControls) <= ImGui::GetContentRegionAvail().x) {
            drawControls(widgets, panel.clipControls);
        }
        alignRightFor(keys);
        drawControls(widgets, panel.keyControls);
    }
    ImGui::Dummy({0, rowHeight});
}

void drawTimelineOffers(Widgets& widgets, const TimelinePanel& panel) {
    const ImVec2 size(140, 30);
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 middle =
        ImGui::GetCursorScreenPos() + ImVec2(std::round(room.x / 2), std::round(room.y / 2));
    const float width = std::min(std::ceil(widgets.widthOf(panel.advice)), room.x);
    widgets.drawText(panel.advice, middle - ImVec2(std::round(width / 2), 24), width, theme::mutedText);
    ImGui::SetCursorScreenPos(middle -
                              ImVec2((size.x + 8) * static_cast<float>(panel.offers.size()) / 2 - 4, 4));
    for (const panel::Button& offer : panel.offers) {
        PanelItems::drawButton(widgets, offer, {.size = size});
        ImGui::SameLine(0, 8);
    }
    ImGui::NewLine();
}

} // namespace tuff
