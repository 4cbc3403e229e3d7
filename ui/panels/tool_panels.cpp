#include "tuff/panels/panels.hpp"

namespace tuff {

void drawToolsPanel(Widgets& widgets) {
    widgets.heading("Tools");
    const ImVec2 third(Widgets::share(3), 30);
    widgets.commandButton("mode.add", {Icon::PlusBox, "Add", third}, "Tools fill empty cells");
    ImGui::SameLine();
    widgets.commandButton("mode.erase", {Icon::Eraser, "Erase", third}, "Tools remove voxels");
    ImGui::SameLine();
    widgets.commandButton("mode.paint", {Icon::Roller, "Paint", third}, "Tools recolour voxels");
    ImGui::Dummy({0, 0});

    const int columns = std::max(1, static_cast<int>(ImGui::GetContentRegionAvail().x / 37));
    const ImVec2 size(Widgets::share(columns), 32);
    int column = 0;
    for (const Tool& tool : builtinTools()) {
        if (column++ % columns != 0) {
            ImGui::SameLine();
        }
        widgets.commandButton("tool." + tool.name, {.icon = tool.icon, .size = size}, tool.help);
    }
}

void drawToolOptionsPanel(Widgets& widgets) {
    ToolSettings& tools = widgets.bench.tools;
    widgets.heading(tools.tool->title);
    const Operation* operation = widgets.bench.operations.find(tools.tool->operation);
    if (!operation) {
        widgets.paragraph(tools.tool->help + ". Alt+click does the same with any tool.");
        return;
    }
    std::vector<Parameter> shown;
    for (const std::string& name : tools.tool->options) {
        shown.push_back(*std::ranges::find(operation->parameters, name, &Parameter::name));
    }
    drawParameters(widgets, shown, tools.options[tools.tool->name]);

    widgets.label("Mirror", "Repeats each edit on the other side of the origin");
    const ImVec2 third(Widgets::share(3), rowHeight);
    widgets.commandButton("mirror.x", {.label = "X", .size = third});
    ImGui::SameLine();
    widgets.commandButton("mirror.y", {.label = "Y", .size = third});
    ImGui::SameLine();
    widgets.commandButton("mirror.z", {.label = "Z", .size = third});
}

} // namespace tuff
