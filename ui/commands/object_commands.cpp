#include "engine/document/object_bounds.hpp"
#include "ui/commands/commands.hpp"
#include "ui/modes/operation/operation_mode.hpp"

#include <utility>

namespace tuff {
namespace {

Precondition atLeastChosen(const Editor& editor, std::size_t count, const char* otherwise) {
    return {[&editor, count] { return editor.document().chosenLayers().size() >= count; }, otherwise};
}

/// The step at which copies of the chosen layers touch.
Value touchingStep(const OpenDocument& open) {
    WorldBox box;
    for (const LayerId id : open.chosenLayers()) {
        box = box.joined(objectBounds(open.currentPosed(), id));
    }
    return vectorValue(box.empty() ? Real3(1)
                                   : glm::ceil((box.max - box.min) / open.grid().voxelSize.metres() - 1e-6));
}

void addParentCommands(Editor& editor, const Precondition& one, const Precondition& two) {
    const auto adopt = [&editor] {
        const std::vector<LayerId> chosen = editor.document().chosenLayers();
        editor.workspace.run(
            {"set-parent", {chosen.begin() + 1, chosen.end()}, {{"parent", layerNumber(chosen.front())}}});
    };
    editor.workspace.commands.add(
        {"object.parent", "Make Children of Active Layer", {"Ctrl+P"}, adopt, {two}});
    editor.workspace.commands.add({"object.unparent",
                                   "Take Out of Parent",
                                   {},
                                   [&editor] { editor.runOnChosen("set-parent"); },
                                   {one}});
}

} // namespace

bool placesObjects(const Editor& editor) {
    return editor.tools.tool().subject == Tool::Subject::Objects;
}

Command orWithObjects(Editor& editor, Command command, const std::function<void()>& run) {
    for (Precondition& precondition : command.preconditions) {
        precondition.met = [&editor, met = precondition.met] { return placesObjects(editor) || met(); };
    }
    command.run = [&editor, run, usual = command.run] { placesObjects(editor) ? run() : usual(); };
    return command;
}

void runOnObjects(Editor& editor, const char* operation, Values arguments) {
    if (editor.document().chosenLayers().empty()) {
        editor.workspace.messages.inform("Click a layer first");
    } else {
        editor.runOnChosen(operation, std::move(arguments));
    }
}

void addObjectCommands(Editor& editor) {
    Commands& commands = editor.workspace.commands;
    const Precondition one = atLeastChosen(editor, 1, "Choose a layer first");
    const Precondition two = atLeastChosen(editor, 2, "Choose two or more layers, with Shift+click");
    const auto addForm = [&](const char* name, const char* title, std::vector<std::string> keys,
                             const char* operation, const Precondition& needs) {
        commands.add({name,
                      title,
                      std::move(keys),
                      [&editor, operation] { askAndRun(editor, {operation}); },
                      {needs}});
    };
    const auto add = [&](const char* name, const char* title, std::vector<std::string> keys,
                         const char* operation, const Values& arguments, const Precondition& needs) {
        commands.add({name,
                      title,
                      std::move(keys),
                      [=, &editor] { editor.runOnChosen(operation, arguments); },
                      {needs}});
    };

    commands.add({"object.toggle",
                  "Switch Between Objects and Voxels",
                  {"Tab"},
                  [&editor] {
                      editor.tools.take(placesObjects(editor) ? editor.tools.lastVoxelTool()
                                                              : *builtinTools().find("object"));
                  },
                  {{[&editor] { return !editor.modes.modal(); }, "Apply or cancel the open form first"}}});
    addForm("object.transform", "Move, Turn or Scale…", {"Ctrl+T"}, "transform", one);
    add("object.straighten", "Reset Rotation and Scale", {}, "pose",
        {{"rotation", vectorValue(Real3(0))}, {"scale", vectorValue(Real3(1))}}, one);
    add("object.bake", "Bake Pose into Voxels", {}, "bake", {}, one);
    add("object.drop", "Drop onto What Is Below", {"End"}, "drop", {}, one);
    add("object.ground", "Drop to the Ground", {"Shift+End"}, "drop", {{"onto", std::string("ground")}}, one);

    commands.add({"object.array",
                  "Array…",
                  {"Ctrl+R"},
                  [&editor] { askAndRun(editor, {"array", {{"step", touchingStep(editor.document())}}}); },
                  {one}});
    addForm("object.mirror", "Mirror Copy…", {}, "mirror-copy", one);
    addForm("object.align", "Align…", {}, "align", two);
    addForm("object.distribute", "Distribute…", {}, "distribute", two);

    add("object.union", "Unite with Active Layer", {}, "boolean", {{"mode", std::string("union")}}, two);
    add("object.subtract", "Subtract from Active Layer", {}, "boolean", {{"mode", std::string("subtract")}},
        two);
    add("object.intersect", "Intersect with Active Layer", {}, "boolean",
        {{"mode", std::string("intersect")}}, two);
    addParentCommands(editor, one, two);
}

} // namespace tuff
