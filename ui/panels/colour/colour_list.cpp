#include "ui/panels/widgets.hpp"

namespace tuff {
namespace {

constexpr float pickerWidth = 200;

/// Returns whether the colour should go.
bool editSwatch(Widgets& widgets, const std::string& name, Rgb& colour, float width, bool removable = true) {
    if (ImGui::InvisibleButton("swatch", {width, rowHeight})) {
        ImGui::OpenPopup("picker");
    }
    widgets.mark(name);
    widgets.tooltip(hexColour(colour), {}, removable ? "Click to change or remove it" : "Click to change it");
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ink(colour),
                                              3);
    bool removed = false;
    ImGui::SetNextWindowSize({pickerWidth, 0});
    if (ImGui::BeginPopup("picker")) {
        colourPicker(widgets, name, colour, 96);
        removed = removable && widgets.button(name + ".remove",
                                              {.label = "Remove", .size = {Widgets::share(1), rowHeight}});
        if (removed) {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    return removed;
}

} // namespace

bool colourSwatch(Widgets& widgets, const std::string& name, Rgb& colour) {
    const Rgb before = colour;
    editSwatch(widgets, name, colour, ImGui::GetContentRegionAvail().x, false);
    return colour != before;
}

bool colourList(Widgets& widgets, const std::string& name, std::vector<Rgb>& colours) {
    const std::vector<Rgb> before = colours;
    const float room = ImGui::GetContentRegionAvail().x - rowHeight - 2;
    const float width =
        std::max(2.0F, std::floor(room / static_cast<float>(std::max<std::size_t>(colours.size(), 1))) - 1);
    if (colours.empty()) {
        widgets.drawText("None", ImGui::GetCursorScreenPos() + ImVec2(7, rowHeight / 2), width,
                         theme::disabledText);
        ImGui::Dummy({width, rowHeight});
        ImGui::SameLine(0, 1);
    }
    std::optional<int> removed;
    for (int i = 0; i < std::ssize(colours); ++i) {
        ImGui::PushID(i);
        removed = editSwatch(widgets, fmt::format("{}.{}", name, i), colours[i], width) ? i : removed;
        ImGui::PopID();
        ImGui::SameLine(0, 1);
    }
    if (removed) {
        colours.erase(colours.begin() + *removed);
    }
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - rowHeight);
    if (widgets.button(name + ".add",
                       {.icon = Icon::Plus,
                        .disabledReason = colours.size() < mostListedColours ? "" : "The list is full"})) {
        colours.push_back(widgets.editor.tools.colour);
    }
    widgets.tooltip("Add the colour in hand");
    return colours != before;
}

} // namespace tuff
