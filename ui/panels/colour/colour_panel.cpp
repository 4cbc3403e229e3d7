#include "engine/blocks/catalogue.hpp"
#include "ui/panels/colour/swatch.hpp"
#include "ui/panels/imgui_compat.hpp"
#include "ui/panels/menu_plans.hpp"
#include "ui/panels/panels.hpp"

namespace tuff {
namespace {

constexpr int swatchColumns = 15;
constexpr int swatchRows = Palette::size / swatchColumns;
constexpr float lowestSwatch = 13;
constexpr float highestSwatch = 22;

int slotOfEntry(const Palette& palette, MaterialId id) {
    return static_cast<int>(std::ranges::find(palette.order, id) - palette.order.begin());
}

/// The rows up to the first blank entry after the last colour, where the next one can go.
int swatchRowsInUse(const Palette& palette, MaterialId chosen) {
    int end = Palette::size;
    while (end > 0 && palette.entries[palette.order[end - 1]].blank) {
        --end;
    }
    return std::min(std::max(end, slotOfEntry(palette, chosen)) / swatchColumns + 1, swatchRows);
}

void pointAtSwatch(Widgets& widgets, const Palette& palette, MaterialId id) {
    Editor& editor = widgets.editor;
    const PaletteEntry& entry = palette.entries[id];
    const std::string surface = describeSurface(entry.surface);
    widgets.tooltip(
        fmt::format("{}{}{}{}", surface, surface.empty() ? "" : ": ", entryName(palette, id),
                    entry.name.empty() ? "" : fmt::format(", no. {}", id)),
        entry.blank ? "Empty" : hexColour(entry.colour),
        "Double-click to change its colour, metal, glow or glass. Right-click for the second colour");
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && id == editor.tools.material) {
        widgets.later(editor.workspace.commands.find("palette.edit")->run);
    } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Right) && !entry.blank) {
        editor.tools.secondColour = entry.colour;
    } else if (ImGui::IsItemActive()) {
        editor.tools.chooseEntry(palette, id);
    }
}

void drawSwatches(Widgets& widgets, const Palette& palette, int rows, float height) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 cell(std::max(1.0F, ImGui::GetContentRegionAvail().x / swatchColumns), height);
    // Whole pixels keep the gaps even.
    const auto cornersOf = [&](int slot) {
        const auto edge = [&](int column, int row) {
            return corner +
                   ImVec2(std::round(cell.x * static_cast<float>(column)), cell.y * static_cast<float>(row));
        };
        return std::pair(edge(slot % swatchColumns, slot / swatchColumns),
                         edge(slot % swatchColumns + 1, slot / swatchColumns + 1) - ImVec2(1, 1));
    };
    for (int slot = 0; slot < rows * swatchColumns; ++slot) {
        const auto [from, to] = cornersOf(slot);
        drawEntrySwatch(palette.entries[palette.order[slot]], from, to);
    }
    const auto [from, to] = cornersOf(slotOfEntry(palette, widgets.editor.tools.material));
    compat::addOutline(from, to, ink(theme::border), 0);
    compat::addOutline(from - ImVec2(1, 1), to + ImVec2(1, 1), IM_COL32_WHITE, 2);

    ImGui::InvisibleButton("palette", {cell.x * swatchColumns, cell.y * static_cast<float>(rows)});
    // The mark takes in the rows that are left out, so that an entry is always at the same place in it.
    widgets.mark("palette", {{corner.x, corner.y}, {cell.x * swatchColumns, cell.y * swatchRows}});
    if (ImGui::IsItemHovered()) {
        const ImVec2 offset = ImGui::GetMousePos() - corner;
        pointAtSwatch(widgets, palette,
                      palette.order[std::min(rows - 1, static_cast<int>(offset.y / cell.y)) * swatchColumns +
                                    std::min(swatchColumns - 1, static_cast<int>(offset.x / cell.x))]);
    }
}

} // namespace

void ColourPanel::draw(Widgets& widgets) {
    constexpr float lowestPicker = 44;
    constexpr float highestPicker = 200;
    /// Around the swatches, for the outline of the chosen one.
    constexpr float rim = 2;
    const Palette& palette = *widgets.editor.document().store.shown().palette;
    ToolSettings& tools = widgets.editor.tools;
    widgets.heading("Colour", {{"palette.edit", Icon::Pencil}, {"palette.menu", Icon::Dots}});
    widgets.commandMenu("palette.menu", paletteMenu);

    // Swatches keep their size and scroll. Where few would be left, the picker opens from the colour instead.
    const int rowCount = swatchRowsInUse(palette, tools.material);
    const auto rows = static_cast<float>(rowCount);
    const float room =
        ImGui::GetContentRegionAvail().y - rowHeight - 2 * (ImGui::GetStyle().ItemSpacing.y + rim);
    const float swatch =
        std::clamp(std::floor((room - 1.5F * lowestPicker) / rows), lowestSwatch, highestSwatch);
    const float picker = room < lowestPicker + lowestSwatch * std::min(rows, 8.0F)
                             ? 0
                             : std::clamp(room - swatch * rows, lowestPicker, highestPicker);
    const std::array before{tools.colour, tools.secondColour};
    const std::optional<BlockState> block = tools.blockInHand();
    colourPicker(widgets, "brush", tools.colour, picker, tools.secondColour,
                 block ? titleOfBlock(asJava(*block).name) : entryName(palette, tools.material));

    ImGui::SetCursorPosX(ImGui::GetCursorPosX() - rim);
    ImGui::SetNextWindowContentSize({0, swatch * rows + 2 * rim});
    ImGui::BeginChild("swatches", {ImGui::GetContentRegionAvail().x + rim, 0});
    if (std::exchange(followed_, tools.material) != tools.material) {
        const int row = slotOfEntry(palette, tools.material) / swatchColumns;
        const float top = swatch * static_cast<float>(row);
        ImGui::SetScrollY(
            std::min(top, std::max(ImGui::GetScrollY(), top + swatch + 2 * rim - ImGui::GetWindowHeight())));
    }
    ImGui::SetCursorPos({rim, rim});
    drawSwatches(widgets, palette, rowCount, swatch);
    ImGui::EndChild();
    // A mode may be following the colours.
    if (before != std::array{tools.colour, tools.secondColour}) {
        widgets.editor.workspace.wake();
    }
}

} // namespace tuff
