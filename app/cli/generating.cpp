#include "app/cli/commands.hpp"
#include "engine/formats/save.hpp"
#include "engine/generate/generate.hpp"
#include "engine/generate/preset_files.hpp"

namespace tuff::cli {

Result<GeneratorPreset> presetNamed(const std::string& name, const GeneratorRegistry& generators) {
    if (extensionOf(name) == ".toml") {
        return loadPreset(name, generators);
    }
    const PresetList list = loadPresets(userPresetFolder(), generators);
    if (const GeneratorPreset* found = findPreset(list.presets, name)) {
        return *found;
    }
    for (const Error& error : list.errors) {
        if (findPreset({{utf8Of(Path(error.file).stem())}}, name)) {
            return Failure(error);
        }
    }
    std::vector<std::string> names;
    std::ranges::transform(list.presets, std::back_inserter(names), &GeneratorPreset::name);
    return failUsage("there is no generator or preset \"{}\"; there are {}", cleanText(name),
                     joinText(names, ", "));
}

Status runGenerate(const GenerateCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    TUFF_TRY(preset, presetNamed(command.preset, toolbox.generators));
    const Generator& generator = *preset.generator;
    TUFF_TRY(arguments, parseOptions(allParameters(generator), command.arguments, generator.name));
    arguments.merge(preset.options);
    Files files = command.files;
    files.alsoRead = {command.preset};
    TUFF_TRY(writer, writerFor(files, toolbox, Document()));
    TUFF_TRY(presetPath, command.newPreset ? presetFile(userPresetFolder(), *command.newPreset) : Path());

    TUFF_TRY(made, generate(generator, arguments, Document(), LayerId::None, Terminal::progress()));
    terminal.warn(files.output, made.warnings);
    TUFF_CHECK(saveOutput(files, terminal, made.document, writer));
    if (presetPath.empty()) {
        return {};
    }
    TUFF_CHECK(inFile(utf8Of(presetPath), addToHistory(presetPath, VersionKind::Saved)));
    return savePreset({.generator = &generator, .options = arguments}, presetPath);
}

} // namespace tuff::cli
