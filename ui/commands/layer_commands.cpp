#include "engine/document/layer_arranging.hpp"
#include "ui/commands/commands.hpp"
#include "ui/modes/operation/operation_mode.hpp"

namespace tuff {

void addLayerCommands(Editor& editor) {
    Commands& commands = editor.workspace.commands;
    const auto active = [&editor] {
        return editor.document().store.current().find(editor.document().activeLayer());
    };
    const Preconditions hasLayer{{[=] { return active() != nullptr; }, "There is no layer; add one"}};
    const auto add = [&](const char* name, const char* title, std::vector<std::string> keys,
                         const char* operation, Values arguments = {}) {
        commands.add(
            runCommand(editor, name, title, std::move(keys), operation, std::move(arguments), hasLayer));
    };
    commands.add(runCommand(editor, "layer.add", "Add Layer", {"Ctrl+L"}, "add-layer"));
    add("layer.duplicate", "Duplicate Layer", {}, "duplicate-layer");
    add("layer.link", "Add Linked Copy", {}, "link-layer");
    add("layer.delete", "Delete Layer", {}, "remove-layer");
    add("layer.group", "Group Layer", {"Ctrl+G"}, "group-layer");
    commands.add(runCommand(
        editor, "layer.ungroup", "Ungroup", {"Ctrl+Shift+G"}, "ungroup-layer", {},
        {{[=] { return active() && active()->asGroup(); }, "Choose a group in the list of layers"}}));
    add("layer.merge", "Merge Down or Merge Group", {"Ctrl+M"}, "merge-layers");
    add("layer.up", "Move Layer Up", {"Ctrl+Up"}, "reorder-layer", {{"up", std::int64_t{1}}});
    add("layer.down", "Move Layer Down", {"Ctrl+Down"}, "reorder-layer", {{"up", std::int64_t{-1}}});

    const auto hidden = [=] { return active() && !active()->visible; };
    const auto locked = [=] { return active() && active()->locked; };
    commands.add({"layer.hide",
                  "Hide Layer",
                  {},
                  [=, &editor] { editor.run("set-layer", {{"visible", hidden()}}); },
                  hasLayer,
                  hidden});
    commands.add({"layer.lock",
                  "Lock Layer",
                  {},
                  [=, &editor] { editor.run("set-layer", {{"locked", !locked()}}); },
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
                      editor.tools.take(*builtinTools().find("move"));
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
                      if (parent && parent->asGroup()->flipbook) {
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
