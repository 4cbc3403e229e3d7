#include "tuff/viewport/viewport.hpp"

namespace tuff {
namespace {

void addHistoryCommands(Workbench& bench, Viewport& viewport) {
    const auto history = [&bench]() -> const History& { return bench.document().store.history(); };
    // In the middle of an edit, undo takes back that edit and no more.
    const auto interrupt = [&bench, &viewport] {
        const bool asking = bench.form() != nullptr;
        bench.cancelForm();
        return viewport.cancelGesture() || asking;
    };
    bench.commands.add({"undo",
                        "Undo",
                        {"Ctrl+Z"},
                        [=, &bench] {
                            if (!interrupt()) {
                                bench.travelTo(history().position() - 1);
                            }
                        },
                        [=, &bench] { return history().nextUndo() || bench.document().runner.editing(); }});
    bench.commands.add({"redo",
                        "Redo",
                        {"Ctrl+Shift+Z", "Ctrl+Y"},
                        [=, &bench] {
                            interrupt();
                            bench.travelTo(history().position() + 1);
                        },
                        [=] { return history().nextRedo() != nullptr; }});
    bench.commands.add({"cancel", "Cancel", {"Esc"}, [=, &bench] {
                            if (!interrupt()) {
                                bench.document().runner.cancelJobs();
                            }
                        }});
}

void addToolCommands(Workbench& bench) {
    ToolSettings& tools = bench.tools;
    for (const Tool& tool : builtinTools()) {
        bench.commands.add({"tool." + tool.name,
                            tool.title,
                            {tool.shortcut},
                            [&] { tools.tool = &tool; },
                            {},
                            [&] { return tools.tool == &tool; }});
    }
    const auto addMode = [&](PaintMode mode, const char* name, const char* title, const char* key) {
        bench.commands.add({name,
                            title,
                            {key},
                            [&tools, mode] { tools.mode = mode; },
                            {},
                            [&tools, mode] { return tools.mode == mode; }});
    };
    addMode(PaintMode::Add, "mode.add", "Add", "T");
    addMode(PaintMode::Erase, "mode.erase", "Erase", "R");
    addMode(PaintMode::Paint, "mode.paint", "Paint", "G");
    for (int axis = 0; axis < 3; ++axis) {
        bool& mirrored = tools.symmetry.mirrored[axis];
        bench.commands.add({fmt::format("mirror.{}", "xyz"[axis]),
                            fmt::format("Mirror {}", "XYZ"[axis]),
                            {std::to_string(axis + 1)},
                            [&] { mirrored = !mirrored; },
                            {},
                            [&] { return mirrored; }});
    }

    const auto hasSize = [&tools] { return std::ranges::count(tools.tool->options, "size") > 0; };
    const auto resize = [&bench, &tools](int direction) {
        const Operation& operation = *bench.operations.find(tools.tool->operation);
        const auto size = std::get<std::int64_t>(tools.arguments(operation, tools.mode)["size"]);
        const auto largest = static_cast<std::int64_t>(
            std::ranges::find(operation.parameters, "size", &Parameter::name)->maximum);
        tools.options[tools.tool->name]["size"] =
            std::clamp<std::int64_t>(size + direction * (1 + size / 16), 1, largest);
    };
    bench.commands.add({"size.down", "Smaller Brush", {"["}, [=] { resize(-1); }, hasSize});
    bench.commands.add({"size.up", "Larger Brush", {"]"}, [=] { resize(1); }, hasSize});
}

void addLayerCommands(Workbench& bench) {
    const auto active = [&bench] {
        return bench.document().store.current().find(bench.document().activeLayer());
    };
    const auto hasLayer = [=] { return active() != nullptr; };
    bench.commands.add({"layer.add", "Add Layer", {"Ctrl+L"}, [&] { bench.run("add-layer"); }});
    bench.commands.add({"layer.delete", "Delete Layer", {}, [&] { bench.run("remove-layer"); }, hasLayer});
    bench.commands.add({"layer.up",
                        "Move Layer Up",
                        {"Ctrl+Up"},
                        [&] { bench.run("reorder-layer", {{"up", std::int64_t{1}}}); },
                        hasLayer});
    bench.commands.add({"layer.down",
                        "Move Layer Down",
                        {"Ctrl+Down"},
                        [&] { bench.run("reorder-layer", {{"up", std::int64_t{-1}}}); },
                        hasLayer});
    bench.commands.add({"layer.properties",
                        "Layer Properties…",
                        {},
                        [=, &bench] {
                            const Layer& layer = *active();
                            bench.askAndRun("set-layer", {{"name", layer.name},
                                                          {"visible", layer.visible},
                                                          {"locked", layer.locked},
                                                          {"voxel_size", layer.voxelSize.metres()}});
                        },
                        hasLayer});
    bench.commands.add({"clear", "Clear", {"Del"}, [&] { bench.run("clear"); }, hasLayer});
}

void editPaletteEntry(Workbench& bench) {
    const MaterialId id = bench.tools.material;
    const PaletteEntry entry = bench.document().store.current().palette->entries[id];
    const Surface& surface = entry.surface;
    bench.askAndRun("set-palette-entry",
                    {{"name", entry.name},
                     {"colour", entry.colour},
                     {"roughness", surface.roughness},
                     {"metalness", surface.metalness},
                     {"emission", surface.emission},
                     {"transparency", surface.transparency}},
                    {{"entry", std::int64_t{id}}});
    if (Form* form = bench.form()) {
        form->accept = [&bench, commit = form->accept](const Values& values) {
            commit(values);
            bench.tools.colour = std::get<Rgb>(values.at("colour"));
        };
    }
}

void addViewCommands(Workbench& bench, Viewport& viewport) {
    bench.commands.add({"view.frame", "Frame All", {"Home"}, [&] { viewport.frameAll(); }});
    const auto addSwitch = [&](const char* name, const char* title, std::vector<std::string> keys,
                               bool& value) {
        bench.commands.add(
            {name, title, std::move(keys), [&value] { value = !value; }, {}, [&value] { return value; }});
    };
    Appearance& look = bench.appearance;
    addSwitch("view.grid", "Ground Grid", {}, look.groundGrid);
    addSwitch("view.edges", "Voxel Edges", {"Ctrl+'"}, look.voxelEdges);
    addSwitch("view.shadows", "Shadows", {}, look.shadows);
    addSwitch("view.unlit", "Unlit", {"U"}, look.unlit);
    addSwitch("view.antialiasing", "Anti-aliasing", {}, look.antialiasing);
}

} // namespace

void addEditingCommands(Workbench& bench, Viewport& viewport) {
    addHistoryCommands(bench, viewport);
    addToolCommands(bench);
    addLayerCommands(bench);
    bench.commands.add({"palette.edit", "Edit Palette Entry…", {}, [&] { editPaletteEntry(bench); }});
    addViewCommands(bench, viewport);
}

} // namespace tuff
