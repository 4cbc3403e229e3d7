#include "ui/shell/window/generating.hpp"

#include "engine/generate/preset_files.hpp"
#include "engine/generate/recipe.hpp"
#include "ui/shell/dialogs/dialogs.hpp"
#include "ui/viewport/generate_form.hpp"

namespace tuff {
namespace {

std::optional<Path> askForPresetFile(QWidget& window, const Path& folder, std::string name) {
    name = findPreset(builtinPresets(), name) ? "my " + name : name;
    while (const std::optional<std::string> typed = askForText(&window, "Save Preset", "Name:", name)) {
        name = *typed;
        const Result<Path> file = presetFile(folder, name);
        std::error_code ignored;
        if (!file) {
            showError(&window, "The preset could not be saved", {capitalised(file.error().cause)});
        } else if (!std::filesystem::exists(*file, ignored) ||
                   askToReplace(&window, "There is a preset of that name", {cleanText(utf8Of(*file))})) {
            return *file;
        }
    }
    return std::nullopt;
}

SavePreset savingTo(const GenerateHost& host) {
    return [=](const GeneratorPreset& preset, const auto& saved) {
        const std::optional<Path> file = askForPresetFile(host.window, host.presetFolder, preset.name);
        if (!file) {
            return;
        }
        host.jobs.add<PresetList>(
            [=, preset = preset, path = *file](Progress&) {
                return savePreset(preset, path).map([&] {
                    return loadPresets(host.presetFolder, host.generators);
                });
            },
            [=, name = cleanText(utf8Of(file->stem()))](const Result<PresetList>& list) {
                if (!list) {
                    showError(&host.window, "The preset could not be saved", list.error());
                    return;
                }
                host.bench.inform(fmt::format("Saved the preset \"{}\"", name));
                saved(list->presets, name);
            });
    };
}

void openForm(const GenerateHost& host, const std::string& preset) {
    host.jobs.add<PresetList>([host](Progress&) { return loadPresets(host.presetFolder, host.generators); },
                              [=](const Result<PresetList>& list) {
                                  const PresetList found = list.value_or(PresetList{builtinPresets()});
                                  if (!found.errors.empty()) {
                                      host.bench.complain(found.errors.front());
                                  }
                                  openGenerateForm(host.bench, found.presets, preset, savingTo(host));
                              });
}

} // namespace

Command generatorCommand(const GenerateHost& host, const Generator& generator) {
    return {"generator." + generator.name, generator.title + "…", {}, [host, name = generator.name] {
                openForm(host, name);
            }};
}

void addGenerateCommands(const GenerateHost& host) {
    Workbench& bench = host.bench;
    for (const GeneratorPreset& preset : builtinPresets()) {
        bench.commands.add(preset.name == preset.generator->name
                               ? generatorCommand(host, *preset.generator)
                               : Command{"preset." + preset.name, titleOf(preset) + "…", {}, [=, &preset] {
                                             openForm(host, preset.name);
                                         }});
    }
    const auto isGenerated = [&bench] {
        const Layer* layer = bench.document().store.current().find(bench.document().activeLayer());
        return layer && Recipe::of(*layer);
    };
    bench.commands.add({"generate.again",
                        "Generator Options…",
                        {},
                        [=] { openForm(host, ""); },
                        {{isGenerated, "Choose a layer that a generator made"}}});
}

} // namespace tuff
