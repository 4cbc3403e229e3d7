#include "engine/formats/preset_files.hpp"

#include "engine/core/process.hpp"
#include "engine/formats/settings_files.hpp"
#include "engine/formats/stream.hpp"

namespace tuff {

Path userPresetFolder() {
    return settingsFolder() / presetFolderName;
}

Result<GeneratorPreset> loadPreset(const Path& file, const GeneratorRegistry& generators) {
    TUFF_TRY(text, readSettingsFile(file, "preset"));
    return inFile(file.string(), parsePreset(cleanText(file.stem().string()), text, generators));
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
                inFile<GeneratorPreset>(file.string(), fail("another preset has this name; rename the file"));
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
        if (findPreset({{file.stem().string()}}, stem)) {
            return file;
        }
    }
    return folder / (stem + ".toml");
}

Status savePreset(const GeneratorPreset& preset, const Path& file) {
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    return replaceFile(file, bytesOf(formatPreset(preset)));
}

} // namespace tuff
