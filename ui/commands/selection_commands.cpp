#include "ui/commands/commands.hpp"
#include "ui/modes/operation/operation_mode.hpp"
#include "ui/tools/objects/object_options.hpp"

namespace tuff {
namespace {

/// The step along an axis that is closest to a direction.
Int3 stepTowards(Real3 direction) {
    return unitStep(mainAxis(direction)) * (direction[mainAxis(direction)] < 0 ? -1 : 1);
}

void runOnSelectionOrChosen(Editor& editor, const char* operation, const Values& arguments) {
    editor.document().activeSelection().empty() ? editor.runOnChosen(operation, arguments)
                                                : editor.run(operation, arguments);
}

/// Those at the top level, or all that a search finds. The active layer stays so if it is among them.
void chooseAllLayers(OpenDocument& open) {
    const Document& document = open.store.current();
    std::vector<LayerId> layers;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (layer.visible && !layer.locked && open.searchFinds(layer)) {
            layers.push_back(layer.id);
        }
    });
    if (open.layerSearch.empty()) {
        std::erase_if(layers, [&](LayerId id) {
            return std::ranges::count(document.layers, id,
                                      [](const Shared<Layer>& top) { return top->id; }) == 0;
        });
    }
    const std::vector<const Layer*> toActive = document.pathTo(open.activeLayer());
    std::ranges::stable_partition(
        layers, [&](LayerId id) { return std::ranges::count(toActive, id, &Layer::id) > 0; });
    open.chooseLayers(layers);
}

/// Linked copies of the chosen layers, beside them on the screen.
void copyObjectsAside(Editor& editor) {
    WorldBox box;
    for (const ChosenObject& object : editor.document().chosenObjects().each) {
        box = box.joined(WorldBox::of(object.box, object.grid));
    }
    const Real3 size =
        box.empty() ? Real3(1)
                    : glm::ceil((box.max - box.min) / editor.document().grid().voxelSize.metres() - 1e-6);
    const Real3 right = stepTowards(editor.views.active().view().axes[0]);
    runOnObjects(editor, "transform", {{"move", vectorValue(right * size)}, {"copy", true}});
}

void addNudges(Editor& editor, const Preconditions& movable) {
    const auto add = [&](const char* name, const char* title, const char* key, Int3 onScreen) {
        const auto step = [&editor, onScreen] {
            const Real3 right = stepTowards(editor.views.active().view().axes[0]);
            const Real3 up(0, 1, 0);
            const Real3 direction = glm::dmat3(right, up, glm::cross(right, up)) * Real3(onScreen);
            return stepTowards(direction);
        };
        const auto nudge = [=, &editor] { runOnSelectionOrChosen(editor, "translate", {{"by", step()}}); };
        editor.workspace.commands.add(
            orWithObjects(editor, {name, title, {key}, nudge, movable}, [=, &editor] {
                runOnObjects(
                    editor, "transform",
                    {{"move", vectorValue(Real3(step()) *
                                          ObjectOptions::from(editor.tools.options["object"]).step())}});
            }));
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
                runOnSelectionOrChosen(editor, name, arguments);
            };
            const Values asObjects = std::string_view(operation) == "flip"
                                         ? Values{{"flip", std::string(1, "xyz"[axis])}}
                                         : Values{{"turn", vectorValue(90 * unitStep(axis))}};
            editor.workspace.commands.add(
                orWithObjects(editor,
                              {fmt::format("{}.{}", operation, "xyz"[axis]),
                               fmt::format("{} {}", title, "XYZ"[axis]),
                               {fmt::format("{}+{}", modifier, "XYZ"[axis])},
                               turn},
                              [=, &editor] { runOnObjects(editor, "transform", asObjects); }));
        }
    }
}

} // namespace

void addSelectionCommands(Editor& editor) {
    Commands& commands = editor.workspace.commands;
    const Preconditions selects{selectionInLayer(editor)};
    commands.add(orWithObjects(editor,
                               runCommand(editor, "select.all", "Select All", {"Ctrl+A"}, "select-all"),
                               [&editor] { chooseAllLayers(editor.document()); }));
    const auto chooseNone = [&editor] {
        editor.document().chooseLayers({});
        editor.run("select-none");
    };
    commands.add(
        orWithObjects(editor,
                      runCommand(editor, "select.none", "Select None", {"Ctrl+D"}, "select-none", {},
                                 {{[&editor] { return !editor.document().store.current().selection.empty(); },
                                   "Select some voxels first"}}),
                      chooseNone));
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
    commands.add(orWithObjects(editor, runCommand(editor, "clear", "Delete", {"Del"}, "clear", {}, selects),
                               [&editor] {
                                   const LayerId active = editor.document().activeLayer();
                                   runOnObjects(editor, "remove-layer");
                                   // Nor must it go on to the neighbour.
                                   if (editor.document().activeLayer() != active) {
                                       editor.document().chooseLayers({});
                                   }
                               }));
    commands.add(orWithObjects(editor,
                               {"duplicate",
                                "Duplicate",
                                {"Ctrl+J"},
                                [&] {
                                    const Int3 right = stepTowards(editor.views.active().view().axes[0]);
                                    const Int3 size = glm::abs(editor.document().grid().axes(
                                        editor.views.active().subject().size()));
                                    editor.run("duplicate", {{"by", right * (size + 1)}});
                                    editor.tools.take(*builtinTools().find("move"));
                                },
                                selects},
                               [&editor] { copyObjectsAside(editor); }));
    commands.add(runCommand(editor, "move-to-layer", "Move to New Layer", {"Ctrl+Shift+J"}, "move-to-layer",
                            {}, selects));
    // A stray arrow key must not shift a whole layer.
    addNudges(editor, {{[=, &editor] { return selects.front().met() || editor.tools.tool().name == "move"; },
                        "Select some voxels, or take the Move tool to nudge the whole layer"}});
    addTurns(editor);
}

} // namespace tuff
