#include "ui/commands/commands.hpp"
#include "ui/modes/operation/operation_mode.hpp"

namespace tuff {
namespace {

void editEntry(Editor& editor) {
    const MaterialId id = editor.tools.material;
    const PaletteEntry entry = editor.document().store.current().palette->entries[id];
    Values initial{{"name", entry.name},
                   {"colour", entry.blank ? editor.tools.colour : entry.colour},
                   {"liquid", entry.isLiquid()}};
    for (const auto& [name, field] : surfaceFields) {
        initial[name] = entry.surface.*field;
    }
    askAndRun(editor, {.operation = "set-palette-entry",
                       .initial = initial,
                       .fixed = {{"entry", std::int64_t{id}}},
                       .applied = [&editor](const Values& values) {
                           editor.tools.colour = std::get<Rgb>(values.at("colour"));
                       }});
}

/// For an operation on the tools' two colours.
void askAboutColours(Editor& editor, const char* operation, Values fixed = {}) {
    askAndRun(editor,
              {.operation = operation,
               .initial = {{"colour", editor.tools.colour}, {"second_colour", editor.tools.secondColour}},
               .fixed = std::move(fixed),
               .pickedColours = {"colour", "second_colour"}});
}

} // namespace

void addPaletteCommands(Editor& editor) {
    Commands& commands = editor.workspace.commands;
    ToolSettings& tools = editor.tools;
    commands.add(
        {"colour.swap", "Swap Colours", {"X"}, [&tools] { std::swap(tools.colour, tools.secondColour); }});
    commands.add({"palette.edit", "Edit Palette Entry…", {}, [&] { editEntry(editor); }});
    commands.add({"palette.ramp", "Make Ramp…", {}, [&editor] {
                      askAboutColours(editor, "palette-ramp",
                                      {{"entry", std::int64_t{editor.tools.material}}});
                  }});
    commands.add({"palette.sort", "Sort Palette…", {}, [&] { askAndRun(editor, {"sort-palette"}); }});
    commands.add(runCommand(editor, "palette.extract", "Extract Palette from Model", {}, "extract-palette"));
    commands.add({"palette.reduce", "Reduce Colours…", {}, [&] { askAndRun(editor, {"reduce-colours"}); }});
    commands.add(
        {"palette.replace", "Replace Colour…", {}, [&editor] { askAboutColours(editor, "replace-colour"); }});
}

} // namespace tuff
