#include "engine/core/text.hpp"
#include "ui/commands/commands.hpp"
#include "ui/modes/operation/operation_mode.hpp"

namespace tuff {
namespace {

std::string inTitleCase(std::string_view title) {
    std::vector<std::string> words;
    for (const std::string_view word : splitText(title, " ")) {
        words.push_back(capitalised(std::string(word)));
    }
    return joinText(words, " ");
}

} // namespace

void addModelCommands(Editor& editor) {
    // Each operation on a whole model gets a form and a menu item, except those with commands of their own.
    static const OperationRegistry builtin = builtinOperations();
    constexpr std::array own{"bake",         "crop",          "fracture", "merge-layers",
                             "set-material", "split-islands", "to-blocks"};
    for (const Operation& operation : builtin) {
        if (operation.wholeModel && operation.input == OperationInput::Kind::None &&
            std::ranges::count(own, operation.name) == 0) {
            // The Object menu turns and scales without touching a voxel.
            const bool resamples = operation.name == "rotate" || operation.name == "scale";
            editor.workspace.commands.add({"model." + operation.name,
                                           inTitleCase(operation.title) + (resamples ? " Voxels…" : "…"),
                                           {},
                                           [&] { askAndRun(editor, {operation.name}); }});
        }
    }

    editor.workspace.commands.add(
        {"model.set-material", "Set Material…", {}, [&editor] {
             askAndRun(editor, {"set-material", {{"material", std::int64_t{editor.tools.material}}}});
         }});
    editor.workspace.commands.add(
        runCommand(editor, "model.split-islands", "Split Islands", {}, "split-islands"));
    editor.workspace.commands.add(
        {"model.crop", "Crop…", {}, [&editor] {
             const Box box = editor.document().grid().toWorldCells().box(editor.views.active().subject());
             if (editor.document().activeSelection().empty()) {
                 askAndRun(editor, {"crop", {{"start", box.min}, {"end", box.max - 1}}, {{"world", true}}});
             } else {
                 editor.run("crop");
             }
         }});
}

} // namespace tuff
