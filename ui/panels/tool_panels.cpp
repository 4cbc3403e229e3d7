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
    const ImVec2 third(Widgets::share(3), rowHeight);
    widgets.commandButton("mode.add", {Icon::Add, "Add", third}, "Tools fill empty cells");
    ImGui::SameLine();
    widgets.commandButton("mode.erase", {Icon::Erase, "Erase", third}, "Tools remove voxels");
    ImGui::SameLine();
    widgets.commandButton("mode.paint", {Icon::Paint, "Paint", third, recolours(widgets.editor.tools)},
                          "Tools recolour voxels");
    drawToolGrid(widgets);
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
        commandRow(widgets, {{"paint.all-layers", "All layers"}});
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
