#include "ui/panels/panels.hpp"

namespace tuff {
namespace {

/// Buttons of equal width that fill the rest of a row.
void commandRow(Widgets& widgets, std::initializer_list<std::pair<const char*, const char*>> buttons) {
    const ImVec2 size(Widgets::share(static_cast<int>(buttons.size())), rowHeight);
    for (const auto& [command, label] : buttons) {
        widgets.commandButton(command, {.label = label, .size = size});
        ImGui::SameLine();
    }
    ImGui::NewLine();
}

void drawStampSource(Widgets& widgets) {
    const std::optional<Shared<OperationInput>>& stamp = widgets.editor.tools.stamp;
    widgets.paragraph(stamp ? "Stamp of " + describeSize((*stamp)->voxels.bounds().size())
                            : "Copy some voxels, or choose a file.");
    commandRow(widgets, {{"stamp.clipboard", "From clipboard"}, {"stamp.file", "From file…"}});
}

void drawSelectionButtons(Widgets& widgets, const Tool& tool) {
    if (tool.gesture == startMove) {
        widgets.label("Flip");
        commandRow(widgets, {{"flip.x", "X"}, {"flip.y", "Y"}, {"flip.z", "Z"}});
        widgets.label("Turn 90°");
        commandRow(widgets, {{"rotate.x", "X"}, {"rotate.y", "Y"}, {"rotate.z", "Z"}});
        commandRow(widgets, {{"duplicate", "Duplicate"}, {"move-to-layer", "To new layer"}});
        commandRow(widgets, {{"select.none", "Select none"}, {"layer.pivot", "Set pivot…"}});
    } else {
        commandRow(widgets, {{"select.all", "All"}, {"select.none", "None"}, {"select.invert", "Invert"}});
        commandRow(widgets, {{"select.grow", "Grow"}, {"select.shrink", "Shrink"}});
    }
}

bool recolours(const ToolSettings& tools) {
    return tools.tool().hasPaintModes && StrokeStyle{tools.paintMode()}.recolours();
}

} // namespace

void drawToolsPanel(Widgets& widgets) {
    const ImVec2 third(Widgets::share(3), 30);
    widgets.commandButton("mode.add", {Icon::PlusBox, "Add", third}, "Tools fill empty cells");
    ImGui::SameLine();
    widgets.commandButton("mode.erase", {Icon::Eraser, "Erase", third}, "Tools remove voxels");
    ImGui::SameLine();
    widgets.commandButton("mode.paint", {Icon::Roller, "Paint", third, recolours(widgets.editor.tools)},
                          "Tools recolour voxels");
    ImGui::Dummy({0, 0});

    constexpr int columns = 9;
    const ImVec2 size(std::floor(ImGui::GetContentRegionAvail().x / columns), 30);
    std::optional<Tool::Family> row;
    int place = 0;
    for (const Tool& tool : builtinTools()) {
        place = std::exchange(row, tool.family) == tool.family ? place + 1 : 0;
        if (place % columns != 0) {
            ImGui::SameLine(0, 0);
        }
        widgets.commandButton("tool." + tool.name, {.icon = tool.icon, .size = size, .flat = true},
                              tool.help);
    }
    // Those of plugins have no icons of their own.
    const ImVec2 named(Widgets::share(3), rowHeight);
    int column = 0;
    for (const Tool& tool : widgets.editor.tools.added) {
        if (column++ % 3 != 0) {
            ImGui::SameLine();
        }
        widgets.commandButton("plugin-tool." + tool.name, {.label = tool.title, .size = named}, tool.help);
    }
}

void drawToolOptionsPanel(Widgets& widgets) {
    ToolSettings& tools = widgets.editor.tools;
    const Tool& tool = tools.tool();
    widgets.heading(tool.title);
    const Operation& operation = tool.operationIn(widgets.editor.workspace.operations);
    if (!tool.gesture) {
        widgets.paragraph(tool.help + ". Alt+click does the same with any tool.");
        return;
    }
    if (recolours(tools)) {
        ImGui::PushID("blend");
        const ImVec2 third(Widgets::share(3), rowHeight);
        if (widgets.button(
                "blend.colour",
                {.label = "Colour", .size = third, .selected = tools.paintMode() == PaintMode::Paint})) {
            tools.setPaintMode(PaintMode::Paint);
        }
        ImGui::SameLine();
        commandRow(widgets, {{"mode.lighten", "Lighten"}, {"mode.darken", "Darken"}});
        ImGui::PopID();
    }
    if (operation.input == OperationInput::Kind::Voxels) {
        drawStampSource(widgets);
    }
    ImGui::PushID(tool.name.c_str());
    drawParameters(widgets, tools.optionsToShow(operation), tools.options[tool.name]);
    ImGui::PopID();
    if (tools.paints()) {
        commandRow(widgets, {{"mode.all-layers", "All layers"}});
    }
    if (tool.gesture == startObject) {
        commandRow(widgets, {{"object.array", "Array…"}, {"object.mirror", "Mirror copy…"}});
        commandRow(widgets, {{"object.align", "Align…"}, {"object.distribute", "Distribute…"}});
    } else if (tool.family == Tool::Family::Select) {
        drawSelectionButtons(widgets, tool);
    } else if (!tool.note.empty()) {
        widgets.paragraph(tool.note);
    } else if (tool.isBucket && tools.paintMode() == PaintMode::Add) {
        widgets.paragraph("Fills a hollow up to the cell that you click, as water would.");
    }
}

} // namespace tuff
