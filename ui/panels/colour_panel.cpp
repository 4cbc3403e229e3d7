#include "ui/panels/imgui_compat.hpp"
#include "ui/panels/menu_plans.hpp"
#include "ui/panels/panels.hpp"

namespace tuff {
namespace {

constexpr int swatchColumns = 15;
constexpr int swatchRows = Palette::size / swatchColumns;

std::string describe(const Palette& palette, MaterialId id) {
    const auto& [name, colour, surface, blank] = palette.entries[id];
    std::string text = name.empty() ? fmt::format("Entry {}", id) : fmt::format("{}, no. {}", name, id);
    for (const auto& [amount, word] : {std::pair(surface.metalness, "Metal: "),
                                       {surface.transparency, "Glass: "},
                                       {surface.emission, "Glow: "}}) {
        text.insert(0, amount > 0 ? word : "");
    }
    return text;
}

void drawSwatches(Widgets& widgets, const Palette& palette, float height) {
    Editor& editor = widgets.editor;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 cell(ImGui::GetContentRegionAvail().x / swatchColumns, height / swatchRows);
    // Whole pixels keep the gaps even.
    const auto edge = [&](int column, int row) {
        return corner + ImVec2(std::round(cell.x * static_cast<float>(column)),
                               std::round(cell.y * static_cast<float>(row)));
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::optional<int> chosen;
    for (int slot = 0; slot < Palette::size; ++slot) {
        const PaletteEntry& entry = palette.entries[palette.order[slot]];
        const ImVec2 from = edge(slot % swatchColumns, slot / swatchColumns);
        const ImVec2 to = edge(slot % swatchColumns + 1, slot / swatchColumns + 1) - ImVec2(1, 1);
        list.AddRectFilled(from, to, ink(entry.blank ? theme::well : entry.colour));
        // A folded corner marks metal, glow or glass.
        if (entry.surface != Surface()) {
            list.AddTriangleFilled(to, to - ImVec2(8, 0), to - ImVec2(0, 8), ink(theme::border));
            list.AddTriangleFilled(to, to - ImVec2(6, 0), to - ImVec2(0, 6), IM_COL32_WHITE);
        }
        chosen = palette.order[slot] == editor.tools.material ? slot : chosen;
    }
    if (chosen) {
        const ImVec2 from = edge(*chosen % swatchColumns, *chosen / swatchColumns);
        const ImVec2 to = edge(*chosen % swatchColumns + 1, *chosen / swatchColumns + 1) - ImVec2(1, 1);
        compat::addOutline(from, to, ink(theme::border), 0);
        compat::addOutline(from - ImVec2(1, 1), to + ImVec2(1, 1), IM_COL32_WHITE, 2);
    }

    ImGui::InvisibleButton("palette", {cell.x * swatchColumns, height});
    widgets.mark("palette");
    if (!ImGui::IsItemHovered()) {
        return;
    }
    const ImVec2 offset = ImGui::GetMousePos() - corner;
    const MaterialId id =
        palette.order[std::min(swatchRows - 1, static_cast<int>(offset.y / cell.y)) * swatchColumns +
                      std::min(swatchColumns - 1, static_cast<int>(offset.x / cell.x))];
    const PaletteEntry& entry = palette.entries[id];
    widgets.tooltip(
        describe(palette, id), entry.blank ? "Empty" : hexColour(entry.colour),
        "Double-click to change its colour, metal, glow or glass. Right-click for the second colour");
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && id == editor.tools.material) {
        widgets.later(editor.workspace.commands.find("palette.edit")->run);
    } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Right) && !entry.blank) {
        editor.tools.secondColour = entry.colour;
    } else if (ImGui::IsItemActive()) {
        editor.tools.chooseEntry(palette, id);
    }
}

} // namespace

void drawColourPanel(Widgets& widgets) {
    const Palette& palette = *widgets.editor.document().store.shown().palette;
    widgets.heading("Colour");
    const float room = ImGui::GetContentRegionAvail().y - 2 * rowHeight - 14;
    const float swatches = std::max(std::floor(room * 0.72F / swatchRows), 7.0F) * swatchRows;
    ToolSettings& tools = widgets.editor.tools;
    const std::array before{tools.colour, tools.secondColour};
    colourPicker(widgets, "brush", tools.colour, std::max(room - swatches, 36.0F), tools.secondColour);
    widgets.heading("Palette", {{"palette.edit", Icon::Pencil}, {"palette.menu", Icon::Dots}});
    widgets.commandMenu("palette.menu", paletteMenu);
    const ImVec2 name = ImGui::GetCursorScreenPos() + ImVec2(56, -17);
    widgets.drawText(describe(palette, widgets.editor.tools.material), name,
                     ImGui::GetContentRegionAvail().x - 108,
                     palette.entries[tools.material].surface == Surface() ? theme::mutedText : theme::accent);
    drawSwatches(widgets, palette, swatches);
    // A mode may be following the colours.
    if (before != std::array{tools.colour, tools.secondColour}) {
        widgets.editor.workspace.wake();
    }
}

} // namespace tuff
