#include "engine/document/layer_arranging.hpp"
#include "engine/document/object_motion.hpp"
#include "ui/commands/commands.hpp"
#include "ui/modes/operation/operation_mode.hpp"

namespace tuff {
namespace {

/// The one in front goes first, so that neighbours do not swap places.
void reorderChosen(Editor& editor, int up) {
    std::vector<LayerId> layers =
        inListOrder(editor.document().store.current(), editor.document().layersToEdit());
    if (up < 0) {
        std::ranges::reverse(layers);
    }
    editor.workspace.run({"reorder-layer", layers, {{"up", std::int64_t{up}}}});
}

/// Several layers become one.
void mergeChosen(Editor& editor) {
    const OpenDocument& open = editor.document();
    if (open.chosenLayers().size() > 1) {
        editor.runOnChosen("boolean", {{"mode", std::string("union")}});
    } else {
        editor.run("merge-layers");
    }
}

void ungroupChosen(Editor& editor) {
    std::vector<LayerId> groups = editor.document().layersToEdit();
    std::erase_if(groups, [&](LayerId id) { return !editor.document().store.current().find(id)->asGroup(); });
    editor.workspace.run({"ungroup-layer", groups});
}

} // namespace

void addLayerCommands(Editor& editor) {
    Commands& commands = editor.workspace.commands;
    const auto active = [&editor] {
        return editor.document().currentPosed().find(editor.document().activeLayer());
    };
    const Preconditions hasLayer{{[=] { return active() != nullptr; }, "There is no layer; add one"}};
    const auto add = [&](const char* name, const char* title, std::vector<std::string> keys,
                         const char* operation, const Values& arguments = {}) {
        commands.add({name, title, std::move(keys),
                      [=, &editor] { editor.runOnChosen(operation, arguments); }, hasLayer});
    };
    commands.add(runCommand(editor, "layer.add", "Add Layer", {"Ctrl+L"}, "add-layer"));
    add("layer.duplicate", "Duplicate Layer", {}, "duplicate-layer");
    add("layer.link", "Add Linked Copy", {"Ctrl+Shift+L"}, "link-layer");
    add("layer.delete", "Delete Layer", {}, "remove-layer");
    add("layer.group", "Group Layer", {"Ctrl+G"}, "group-layer");
    add("layer.flipbook", "Make Flipbook (Frame Animation)", {}, "make-flipbook");
    commands.add(
        {"layer.ungroup",
         "Ungroup",
         {"Ctrl+Shift+G"},
         [&editor] { ungroupChosen(editor); },
         {{[=] { return active() && active()->asGroup(); }, "Choose a group in the list of layers"}}});
    commands.add({"layer.merge",
                  "Merge Down or Merge Group",
                  {"Ctrl+M"},
                  [&editor] { mergeChosen(editor); },
                  hasLayer});
    commands.add(
        {"layer.up", "Move Layer Up", {"Ctrl+Up"}, [&editor] { reorderChosen(editor, 1); }, hasLayer});
    commands.add(
        {"layer.down", "Move Layer Down", {"Ctrl+Down"}, [&editor] { reorderChosen(editor, -1); }, hasLayer});

    const auto hidden = [=] { return active() && !active()->visible; };
    const auto locked = [=] { return active() && active()->locked; };
    commands.add({"layer.hide",
                  "Hide Layer",
                  {},
                  [=, &editor] { editor.runOnChosen("set-layer", {{"visible", hidden()}}); },
                  hasLayer,
                  hidden});
    commands.add({"layer.lock",
                  "Lock Layer",
                  {},
                  [=, &editor] { editor.runOnChosen("set-layer", {{"locked", !locked()}}); },
                  hasLayer,
                  locked});
    const auto solo = [&editor] { return editor.document().solo; };
    commands.add({"layer.solo",
                  "Solo Active Layer",
                  {"/"},
                  [=, &editor] { editor.document().solo = !solo(); },
                  {},
                  solo});

    commands.add({"layer.rename",
                  "Rename Layer",
                  {"F2"},
                  [&] { editor.document().renaming = editor.document().activeLayer(); },
                  hasLayer});
    commands.add({"layer.pivot",
                  "Set Pivot…",
                  {},
                  [&] {
                      editor.tools.take(*builtinTools().find(
                          editor.document().activeSelection().empty() ? "object" : "move"));
                      askAndRun(editor, {"set-pivot"});
                  },
                  hasLayer});
    commands.add({"layer.properties",
                  "Layer Properties…",
                  {},
                  [=, &editor] {
                      const Layer& layer = *active();
                      Values shown{{"name", layer.name},
                                   {"visible", layer.visible},
                                   {"locked", layer.locked},
                                   {"voxel_size", editor.document().grid().voxelSize.metres()}};
                      const Layer* parent = parentOf(editor.document().store.current(), layer.id);
                      if (parent && parent->isFlipbook()) {
                          shown["duration"] = std::int64_t{layer.frameMilliseconds};
                      }
                      if (layer.asGroup()) {
                          shown["flipbook"] = layer.asGroup()->flipbook;
                      }
                      askAndRun(editor,
                                {.operation = "set-layer", .initial = shown, .editsProperties = true});
                  },
                  hasLayer});
}

} // namespace tuff
