#include "engine/document/layer_arranging.hpp"
#include "ui/viewport/commands/commands.hpp"

namespace tuff {

void addLayerCommands(Workbench& bench) {
    Commands& commands = bench.commands;
    const auto active = [&bench] {
        return bench.document().store.current().find(bench.document().activeLayer());
    };
    const Needs hasLayer{{[=] { return active() != nullptr; }, "There is no layer; add one"}};
    const auto add = [&](const char* name, const char* title, std::vector<std::string> keys,
                         const char* operation, Values arguments = {}) {
        commands.add(
            runCommand(bench, name, title, std::move(keys), operation, std::move(arguments), hasLayer));
    };
    commands.add(runCommand(bench, "layer.add", "Add Layer", {"Ctrl+L"}, "add-layer"));
    add("layer.duplicate", "Duplicate Layer", {}, "duplicate-layer");
    add("layer.link", "Add Linked Copy", {}, "link-layer");
    add("layer.delete", "Delete Layer", {}, "remove-layer");
    add("layer.group", "Group Layer", {"Ctrl+G"}, "group-layer");
    commands.add(runCommand(
        bench, "layer.ungroup", "Ungroup", {"Ctrl+Shift+G"}, "ungroup-layer", {},
        {{[=] { return active() && active()->asGroup(); }, "Choose a group in the list of layers"}}));
    add("layer.merge", "Merge Down or Merge Group", {"Ctrl+M"}, "merge-layers");
    add("layer.up", "Move Layer Up", {"Ctrl+Up"}, "reorder-layer", {{"up", std::int64_t{1}}});
    add("layer.down", "Move Layer Down", {"Ctrl+Down"}, "reorder-layer", {{"up", std::int64_t{-1}}});

    const auto hidden = [=] { return active() && !active()->visible; };
    const auto locked = [=] { return active() && active()->locked; };
    commands.add({"layer.hide",
                  "Hide Layer",
                  {},
                  [=, &bench] { bench.run("set-layer", {{"visible", hidden()}}); },
                  hasLayer,
                  hidden});
    commands.add({"layer.lock",
                  "Lock Layer",
                  {},
                  [=, &bench] { bench.run("set-layer", {{"locked", !locked()}}); },
                  hasLayer,
                  locked});
    const auto solo = [&bench] { return bench.document().focus.solo; };
    commands.add({"layer.solo",
                  "Solo Active Layer",
                  {"/"},
                  [=, &bench] { bench.document().focus.solo = !solo(); },
                  {},
                  solo});

    commands.add({"layer.rename",
                  "Rename Layer",
                  {"F2"},
                  [&] { bench.layerToRename = bench.document().activeLayer(); },
                  hasLayer});
    commands.add({"layer.pivot",
                  "Set Pivot…",
                  {},
                  [&] {
                      bench.tools.take(*builtinTools().find("move"));
                      bench.askAndRun("set-pivot");
                  },
                  hasLayer});
    commands.add({"layer.properties",
                  "Layer Properties…",
                  {},
                  [=, &bench] {
                      const Layer& layer = *active();
                      Values shown{{"name", layer.name},
                                   {"visible", layer.visible},
                                   {"locked", layer.locked},
                                   {"voxel_size", bench.document().grid().voxelSize.metres()}};
                      const Layer* parent = parentOf(bench.document().store.current(), layer.id);
                      if (parent && parent->asGroup()->flipbook) {
                          shown["duration"] = std::int64_t{layer.frameMilliseconds};
                      }
                      if (layer.asGroup()) {
                          shown["flipbook"] = layer.asGroup()->flipbook;
                      }
                      bench.askAndRun("set-layer", shown);
                      if (Form* form = bench.form()) {
                          std::erase_if(form->parameters,
                                        [&](const Parameter& row) { return !shown.contains(row.name); });
                      }
                  },
                  hasLayer});
}

} // namespace tuff
