#include "ui/commands/commands.hpp"
#include "ui/modes/operation/operation_mode.hpp"

namespace tuff {
namespace {

/// The step along an axis that is closest to a direction.
Int3 stepTowards(Real3 direction) {
    return unitStep(mainAxis(direction)) * (direction[mainAxis(direction)] < 0 ? -1 : 1);
}

void addNudges(Editor& editor, const Preconditions& movable) {
    const auto add = [&](const char* name, const char* title, const char* key, Int3 onScreen) {
        const auto nudge = [&editor, onScreen] {
            const Real3 right = stepTowards(editor.views.active().view().axes[0]);
            const Real3 up(0, 1, 0);
            const Real3 direction = glm::dmat3(right, up, glm::cross(right, up)) * Real3(onScreen);
            editor.run("translate", {{"by", stepTowards(direction)}});
        };
        editor.workspace.commands.add({name, title, {key}, nudge, movable});
    };
    add("nudge.left", "Nudge Left", "Left", {-1, 0, 0});
    add("nudge.right", "Nudge Right", "Right", {1, 0, 0});
    add("nudge.away", "Nudge Away", "Up", {0, 0, -1});
    add("nudge.nearer", "Nudge Nearer", "Down", {0, 0, 1});
    add("nudge.up", "Nudge Up", "PgUp", {0, 1, 0});
    add("nudge.down", "Nudge Down", "PgDown", {0, -1, 0});
}

void addTurns(Editor& editor) {
    for (const auto& [operation, title, modifier] :
         {std::tuple("flip", "Flip", "Shift"), std::tuple("rotate", "Quarter Turn About", "Alt")}) {
        for (int axis = 0; axis < 3; ++axis) {
            const auto turn = [&editor, name = operation, axis] {
                // The Move tool's choice of centre holds for the keys too.
                Values arguments = editor.tools.options["move"];
                arguments["axis"] = std::string(1, "xyz"[axis]);
                editor.run(name, arguments);
            };
            editor.workspace.commands.add({fmt::format("{}.{}", operation, "xyz"[axis]),
                                           fmt::format("{} {}", title, "XYZ"[axis]),
                                           {fmt::format("{}+{}", modifier, "XYZ"[axis])},
                                           turn});
        }
    }
}

} // namespace

void addSelectionCommands(Editor& editor) {
    Commands& commands = editor.workspace.commands;
    const Preconditions selects{selectionInLayer(editor)};
    commands.add(runCommand(editor, "select.all", "Select All", {"Ctrl+A"}, "select-all"));
    commands.add(runCommand(editor, "select.none", "Select None", {"Ctrl+D"}, "select-none", {},
                            {{[&editor] { return !editor.document().store.current().selection.empty(); },
                              "Select some voxels first"}}));
    commands.add(runCommand(editor, "select.invert", "Invert Selection", {"Ctrl+I"}, "invert-selection"));
    commands.add(runCommand(editor, "select.grow", "Grow Selection", {"Ctrl+=", "Ctrl++"}, "grow-selection",
                            {}, selects));
    commands.add(
        runCommand(editor, "select.shrink", "Shrink Selection", {"Ctrl+-"}, "shrink-selection", {}, selects));
    commands.add({"select.grow-by",
                  "Grow Selection By…",
                  {},
                  [&] { askAndRun(editor, {"grow-selection"}); },
                  selects});

    // Deleting drops the selection, so a second press must not go on to empty the layer.
    commands.add(runCommand(editor, "clear", "Delete", {"Del"}, "clear", {}, selects));
    commands.add({"duplicate",
                  "Duplicate",
                  {"Ctrl+J"},
                  [&] {
                      const Int3 right = stepTowards(editor.views.active().view().axes[0]);
                      const Int3 size =
                          glm::abs(editor.document().grid().axes(editor.views.active().subject().size()));
                      editor.run("duplicate", {{"by", right * (size + 1)}});
                      editor.tools.take(*builtinTools().find("move"));
                  },
                  selects});
    commands.add(runCommand(editor, "move-to-layer", "Move to New Layer", {"Ctrl+Shift+J"}, "move-to-layer",
                            {}, selects));
    // A stray arrow key must not shift a whole layer.
    addNudges(editor, {{[=, &editor] { return selects.front().met() || editor.tools.tool().name == "move"; },
                        "Select some voxels, or take the Move tool to nudge the whole layer"}});
    addTurns(editor);
}

} // namespace tuff
