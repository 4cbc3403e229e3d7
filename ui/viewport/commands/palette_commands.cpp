#include "ui/viewport/commands/commands.hpp"

namespace tuff {
namespace {

void editEntry(Workbench& bench) {
    const MaterialId id = bench.tools.material;
    const PaletteEntry entry = bench.document().store.current().palette->entries[id];
    const Surface& surface = entry.surface;
    bench.askAndRun("set-palette-entry",
                    {{"name", entry.name},
                     {"colour", entry.blank ? bench.tools.colour : entry.colour},
                     {"roughness", surface.roughness},
                     {"metalness", surface.metalness},
                     {"emission", surface.emission},
                     {"transparency", surface.transparency}},
                    {{"entry", std::int64_t{id}}});
    if (Form* form = bench.form()) {
        form->labels = {{"metalness", "Metal"}, {"emission", "Glow"}, {"transparency", "Glass"}};
        form->accept = [&bench, commit = form->accept](const Values& values) {
            commit(values);
            bench.tools.colour = std::get<Rgb>(values.at("colour"));
        };
    }
}

} // namespace

void addPaletteCommands(Workbench& bench) {
    Commands& commands = bench.commands;
    ToolSettings& tools = bench.tools;
    const auto bothColours = [&tools] {
        return Values{{"colour", tools.colour}, {"second_colour", tools.secondColour}};
    };
    commands.add(
        {"colour.swap", "Swap Colours", {"X"}, [&tools] { std::swap(tools.colour, tools.secondColour); }});
    commands.add({"palette.edit", "Edit Palette Entry…", {}, [&] { editEntry(bench); }});
    commands.add({"palette.ramp", "Make Ramp…", {}, [=, &bench] {
                      bench.askAndRun("palette-ramp", bothColours(),
                                      {{"entry", std::int64_t{bench.tools.material}}});
                  }});
    commands.add({"palette.sort", "Sort Palette…", {}, [&] { bench.askAndRun("sort-palette"); }});
    commands.add(runCommand(bench, "palette.extract", "Extract Palette from Model", {}, "extract-palette"));
    commands.add({"palette.reduce", "Reduce Colours…", {}, [&] { bench.askAndRun("reduce-colours"); }});
    commands.add({"palette.replace", "Replace Colour…", {}, [=, &bench] {
                      bench.askAndRun("replace-colour", bothColours());
                  }});
}

} // namespace tuff
