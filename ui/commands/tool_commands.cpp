#include "ui/commands/commands.hpp"

namespace tuff {
namespace {

void addSizeCommands(Editor& editor) {
    ToolSettings& tools = editor.tools;
    // For a stamp, the same keys turn it.
    const auto sizeOption = [&tools]() -> std::string {
        const std::array names{"size", "radius", "turns"};
        const auto found = std::ranges::find_first_of(tools.tool().options, names);
        return found == tools.tool().options.end() ? "" : *found;
    };
    const auto resize = [=, &editor, &tools](int direction) {
        const Operation& operation = *editor.workspace.operations.find(tools.tool().operation);
        const std::string name = sizeOption();
        const Value now = tools.arguments(operation, tools.paintMode())[name];
        const auto* real = std::get_if<double>(&now);
        const std::int64_t size = real ? std::llround(*real) : std::get<std::int64_t>(now);
        const auto largest = static_cast<std::int64_t>(
            std::ranges::find(operation.parameters, name, &Parameter::name)->maximum);
        const std::int64_t next =
            name == "turns" ? (size + 4 + direction) % 4
                            : std::clamp<std::int64_t>(size + direction * (1 + size / 16), 1, largest);
        tools.options[tools.tool().name][name] = real ? Value(static_cast<double>(next)) : Value(next);
    };
    const Preconditions hasSize{{[=] { return !sizeOption().empty(); }, "The tool in hand has no size"}};
    editor.workspace.commands.add({"size.down", "Smaller Brush", {"["}, [=] { resize(-1); }, hasSize});
    editor.workspace.commands.add({"size.up", "Larger Brush", {"]"}, [=] { resize(1); }, hasSize});
}

} // namespace

void addToolCommands(Editor& editor) {
    ToolSettings& tools = editor.tools;
    for (const Tool& tool : builtinTools()) {
        editor.workspace.commands.add(toolCommand(editor, "tool." + tool.name, tool.title, tool));
    }
    const auto addMode = [&](PaintMode mode, const char* name, const char* title, const char* key) {
        editor.workspace.commands.add(
            {name,
             title,
             {key},
             [&editor, mode] {
                 editor.modes.leaveModal([&editor, mode] { editor.tools.setPaintMode(mode); });
             },
             {},
             [&tools, mode] { return tools.tool().hasPaintModes && tools.paintMode() == mode; }});
    };
    addMode(PaintMode::Add, "mode.add", "Add", "T");
    addMode(PaintMode::Erase, "mode.erase", "Erase", "R");
    addMode(PaintMode::Paint, "mode.paint", "Paint", "G");
    addMode(PaintMode::Lighten, "mode.lighten", "Lighten", "Shift+G");
    addMode(PaintMode::Darken, "mode.darken", "Darken", "Shift+K");
    editor.workspace.commands.add(
        switchCommand("paint.all-layers", "Paint on All Layers", {}, tools.allLayers));
    addSizeCommands(editor);
}

} // namespace tuff
