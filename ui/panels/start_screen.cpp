#include "ui/panels/panels.hpp"

namespace tuff {
namespace {

constexpr float columnWidth = 230;

void drawOffers(Widgets& widgets, const char* title, std::span<const StartScreen::Offer> offers, Icon icon) {
    constexpr std::size_t mostRows = 6;
    const auto rows = static_cast<float>(std::clamp<std::size_t>(offers.size(), 1, mostRows));
    ImGui::BeginChild(title, {columnWidth, 30 + rowHeight * rows});
    widgets.heading(title);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (std::size_t i = 0; i < std::min(offers.size(), mostRows); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (listRow(false)) {
            widgets.later(offers[i].open);
        }
        widgets.mark(fmt::format("start.{}", offers[i].title));
        widgets.drawIcon(icon, ImGui::GetItemRectMin() + ImVec2(13, rowHeight / 2), theme::mutedText);
        widgets.drawText(offers[i].title, ImGui::GetItemRectMin() + ImVec2(30, rowHeight / 2),
                         columnWidth - 36, theme::text);
        if (!offers[i].detail.empty()) {
            widgets.tooltip(offers[i].detail);
        }
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
    if (offers.empty()) {
        widgets.paragraph("None yet", theme::disabledText);
    }
    ImGui::EndChild();
}

} // namespace

void drawStartScreen(Widgets& widgets, const StartScreen& start) {
    Editor& editor = widgets.editor;
    widgets.heading("Welcome to Tuff");
    widgets.paragraph(
        fmt::format("Left drag draws, right drag orbits and the wheel zooms. {} finds any command.",
                    editor.workspace.describe("commands")),
        theme::mutedText, 2 * columnWidth);
    ImGui::Dummy({0, 4});
    if (widgets.button("start.blank", {Icon::Plus, "Start sculpting", {columnWidth, 32}, true})) {
        widgets.later([&editor] { editor.workspace.messages.startScreen.reset(); });
    }
    ImGui::SameLine(0, 12);
    widgets.commandButton("file.open", {Icon::Folder, "Open…", {columnWidth, 32}});
    widgets.commandButton("help.tutorial", {.label = "Ten-minute tutorial", .size = {columnWidth, 32}});
    ImGui::SameLine(0, 12);
    widgets.commandButton("help.manual", {.label = "Manual", .size = {columnWidth, 32}});
    ImGui::Dummy({0, 4});
    drawOffers(widgets, "Recent", start.recent, Icon::File);
    ImGui::SameLine(0, 12);
    drawOffers(widgets, "Examples", start.examples, Icon::Cube);
}

} // namespace tuff
