#include "engine/generate/preset_files.hpp"

#include "engine/platform/process.hpp"
#include "engine/platform/text_files.hpp"

namespace tuff {

Path userPresetFolder() {
    return settingsFolder() / presetFolderName;
}

Result<GeneratorPreset> loadPreset(const Path& file, const GeneratorRegistry& generators) {
    TUFF_TRY(text, readTextFile(file, "preset"));
    return inFile(utf8Of(file), parsePreset(cleanText(utf8Of(file.stem())), text, generators));
}

PresetList loadPresets(const Path& folder, const GeneratorRegistry& generators) {
    PresetList list{builtinPresets()};
    for (const Generator& generator : generators) {
        if (!findPreset(list.presets, generator.name)) {
            list.presets.push_back({generator.name, generator.help, &generator});
        }
    }
    for (const Path& file : filesWithExtension(folder, ".toml")) {
        Result<GeneratorPreset> preset = loadPreset(file, generators);
        if (preset && findPreset(list.presets, preset->name)) {
            preset =
                inFile<GeneratorPreset>(utf8Of(file), fail("another preset has this name; rename the file"));
        }
        preset ? list.presets.push_back(*preset) : list.errors.push_back(preset.error());
    }
    return list;
}

Result<Path> presetFile(const Path& folder, std::string_view name) {
    const std::string clean = cleanText(name);
    const std::vector<std::string_view> words = splitText(clean, " ");
    const std::string stem = joinText({words.begin(), words.end()}, " ");
    if (stem.empty() || stem.size() > 100 || stem.find_first_of("/\\") != std::string::npos ||
        stem.starts_with('.') || stem.starts_with('-')) {
        return failUsage(
            "a preset cannot be named \"{}\"; give it up to 100 letters with no slash, and no dot or "
            "dash in front",
            clean);
    }
    if (findPreset(builtinPresets(), stem)) {
        return failUsage("one of Tuff's own presets is named \"{}\"; choose another name", stem);
    }
    for (const Path& file : filesWithExtension(folder, ".toml")) {
        if (findPreset({{utf8Of(file.stem())}}, stem)) {
            return file;
        }
    }
    return folder / (stem + ".toml");
}

Status savePreset(const GeneratorPreset& preset, const Path& file) {
    makeFolders(file.parent_path());
    return replaceFile(file, bytesOf(formatPreset(preset)));
}

} // namespace tuff
