#include "engine/core/text.hpp"
#include "engine/generate/play/start_point.hpp"
#include "engine/generate/preset_files.hpp"
#include "engine/generate/recipe.hpp"
#include "ui/modes/generate/generate_mode.hpp"

namespace tuff {
namespace {

/// Outlines the player where a generated place has its start.
class StartMarker : public Visualizer {
public:
    explicit StartMarker(const Workspace& workspace) : workspace_(workspace) {}

    void addToOverlay(Overlay& overlay, const Viewport& viewport) const override {
        const std::optional<WorldStart> start = WorldStart::of(workspace_.document().store.shown());
        if (!start || viewport.navigator.walking()) {
            return;
        }
        const Overlay::Colour green(0.45, 1, 0.55, 1);
        const Real3 half(start->player.width / 2, 0, start->player.width / 2);
        overlay.addOutline({start->feet - half, start->feet + half + Real3(0, start->player.height, 0)},
                           green, 0.5F);
        overlay.lines.push_back(
            {start->eye(), start->eye() + start->facing * start->player.height, green, 1.5F, 0.5F});
    }

private:
    const Workspace& workspace_;
};

std::optional<Path> askForPresetFile(Desktop& desktop, std::string name) {
    name = findPreset(builtinPresets(), name) ? "my " + name : name;
    while (const std::optional<std::string> typed = desktop.askForText("Save Preset", "Name:", name)) {
        name = *typed;
        const Result<Path> file = presetFile(desktop.settingsFolder() / presetFolderName, name);
        if (!file) {
            desktop.showError("The preset could not be saved", file.error());
        } else if (!pathExists(*file) || desktop.askToReplace("There is a preset of that name", *file)) {
            return *file;
        }
    }
    return std::nullopt;
}

/// The user's presets are read again each time.
void enterGenerateMode(Editor& editor, Desktop& desktop, const std::string& preset) {
    desktop.jobs().add<PresetList>(
        [folder = desktop.settingsFolder() / presetFolderName,
         &generators = editor.workspace.generators](Progress&) { return loadPresets(folder, generators); },
        [&editor, &desktop, preset](const Result<PresetList>& list) {
            const PresetList found = list.value_or(PresetList{builtinPresets()});
            editor.modes.enter<GenerateMode>(std::ref(editor), std::ref(desktop), found.presets, preset);
            if (!found.errors.empty()) {
                editor.workspace.messages.report(found.errors.front());
            }
        });
}

} // namespace

void askToSavePreset(Editor& editor, Desktop& desktop, const GeneratorPreset& preset) {
    const std::optional<Path> file = askForPresetFile(desktop, preset.name);
    if (!file) {
        return;
    }
    desktop.jobs().add<PresetList>(
        [own = preset, path = *file, &generators = editor.workspace.generators](Progress&) {
            return savePreset(own, path).map([&] { return loadPresets(path.parent_path(), generators); });
        },
        [&editor, &desktop, name = cleanText(utf8Of(file->stem())),
         generation = editor.modes.generation()](const Result<PresetList>& list) {
            if (!list) {
                desktop.showError("The preset could not be saved", list.error());
                return;
            }
            editor.workspace.messages.inform(fmt::format("Saved the preset \"{}\"", name));
            if (auto* mode = editor.modes.as<GenerateMode>();
                mode && generation == editor.modes.generation()) {
                mode->takeSavedPreset(list->presets, name);
            }
        });
}

Command generatorCommand(Editor& editor, Desktop& desktop, const Generator& generator) {
    return {"generator." + generator.name,
            generator.title + "…",
            {},
            [&editor, &desktop, name = generator.name] { enterGenerateMode(editor, desktop, name); }};
}

void addGenerateMode(Editor& editor, Desktop& desktop) {
    Commands& commands = editor.workspace.commands;
    for (const GeneratorPreset& preset : builtinPresets()) {
        commands.add(preset.name == preset.generator->name
                         ? generatorCommand(editor, desktop, *preset.generator)
                         : Command{"preset." + preset.name, titleOf(preset) + "…", {}, [&] {
                                       enterGenerateMode(editor, desktop, preset.name);
                                   }});
    }
    const auto isGenerated = [&editor] {
        const Layer* layer = editor.document().store.current().find(editor.document().activeLayer());
        return layer && Recipe::of(*layer);
    };
    commands.add({"generate.again",
                  "Generator Options…",
                  {},
                  [&] { enterGenerateMode(editor, desktop, ""); },
                  {{isGenerated, "Choose a layer that a generator made"}}});
    editor.visualizers.push_back(std::make_unique<StartMarker>(editor.workspace));
}

} // namespace tuff
