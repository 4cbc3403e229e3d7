#include "engine/core/text.hpp"
#include "ui/panels/panels.hpp"

namespace tuff {
namespace {

constexpr float gap = 2;
constexpr float groupGap = 14;
constexpr float guideFieldWidth = 42;

/// Stays on this line if `width` fits.
void startGroup(float width) {
    ImGui::SameLine(0, groupGap);
    if (ImGui::GetContentRegionAvail().x < width) {
        ImGui::NewLine();
    }
}

void textButton(Widgets& widgets, const char* command, const char* label, std::string_view help = {}) {
    const float width = std::max(rowHeight, ImGui::CalcTextSize(label).x + 16);
    widgets.commandButton(command, {.label = label, .size = {width, rowHeight}}, help);
}

void drawPlace(Widgets& widgets, const std::string& name, int axis, int& position) {
    ImGui::SameLine(0, gap);
    textButton(widgets, (name + ".axis").c_str(), std::array{"X", "Y", "Z"}[axis]);
    for (const int step : {-1, 0, 1}) {
        ImGui::SameLine(0, step < 0 ? gap : 0);
        if (step == 0) {
            ImGui::SetNextItemWidth(guideFieldWidth);
            if (std::string text = std::to_string(position);
                widgets.textField(name + ".position", text, ImGuiInputTextFlags_AutoSelectAll)) {
                position = withinCoordinates(parseNumber<int>(text).value_or(position));
            }
        } else if (widgets.button(name + (step < 0 ? ".less" : ".more"),
                                  {.icon = step < 0 ? Icon::Minus : Icon::Plus,
                                   .size = {20, rowHeight},
                                   .flat = true,
                                   .colour = theme::mutedText})) {
            position = withinCoordinates(position + step);
        }
    }
}

} // namespace

void drawGuideBar(Widgets& widgets) {
    constexpr float placeWidth = 112;
    Editor& editor = widgets.editor;
    widgets.drawText("Mirror", ImGui::GetCursorScreenPos() + ImVec2(0, rowHeight / 2), 44, theme::mutedText);
    ImGui::Dummy({42, rowHeight});
    for (const auto& [command, label] : {std::pair("mirror.x", "X"), {"mirror.y", "Y"}, {"mirror.z", "Z"}}) {
        ImGui::SameLine(0, gap);
        textButton(widgets, command, label, "Drag the plane's diamond to move it");
    }
    ImGui::SameLine(0, gap);
    widgets.commandButton("mirror.centre",
                          {.icon = Icon::Crosshairs, .flat = true, .colour = theme::mutedText},
                          "On the selection, or else the layer");

    std::optional<WorkPlane>& plane = editor.tools.workPlane;
    startGroup(88 + (plane ? placeWidth : 0));
    textButton(widgets, "plane.lock", "Work plane",
               "Tools draw in one plane, even in mid-air. The key locks the face under the pointer");
    if (plane) {
        drawPlace(widgets, "plane", plane->axis, plane->position);
    }

    Clipping& clipping = editor.views.active().clipping;
    startGroup(90 + (clipping.clips() ? placeWidth + rowHeight : 0));
    textButton(widgets, "clip.plane", "Clip", "Hides one side of a plane, and keeps tools away from it");
    ImGui::SameLine(0, gap);
    textButton(widgets, "clip.slice", "Slice", "Shows one layer of voxels. The wheel steps through them");
    if (clipping.clips()) {
        drawPlace(widgets, "clip", clipping.axis, clipping.position);
        ImGui::SameLine(0, 0);
        widgets.commandButton("clip.reverse",
                              {.icon = Icon::SwapUpright, .flat = true, .colour = theme::mutedText});
    }

    constexpr float switchesWidth = 3 * rowHeight + 2 * gap;
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x >= switchesWidth) {
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - switchesWidth);
        if (widgets.button("views menu", {.icon = Icon::Views, .flat = true, .colour = theme::mutedText})) {
            ImGui::OpenPopup("views menu");
        }
        widgets.tooltip("Split the view");
        widgets.commandMenu("views menu", "views.*");
        ImGui::SameLine(0, gap);
        widgets.commandButton("view.edges", {.icon = Icon::Grid, .flat = true, .colour = theme::mutedText});
        ImGui::SameLine(0, gap);
        widgets.commandButton("view.unlit", {.icon = Icon::Unlit, .flat = true, .colour = theme::mutedText},
                              "Exact colours, with no light");
    }
}

} // namespace tuff
