#pragma once

#include "engine/generate/preset.hpp"
#include "engine/platform/files.hpp"

// The user's own presets: NAME.toml in one folder. Errors name the file.
namespace tuff {

inline constexpr const char* presetFolderName = "presets";

/// The folder of the user's presets, which is in the folder of the editor's settings.
Path userPresetFolder();

Result<GeneratorPreset> loadPreset(const Path& file,
                                   const GeneratorRegistry& generators = builtinGenerators());

struct PresetList {
    /// Tuff's own come first, and then each added generator as it is.
    std::vector<GeneratorPreset> presets;
    /// An error for each file that could not be read.
    std::vector<Error> errors;
};

PresetList loadPresets(const Path& folder, const GeneratorRegistry& generators = builtinGenerators());

/// Fails for a name that a file cannot have, or that one of Tuff's presets has.
Result<Path> presetFile(const Path& folder, std::string_view name);
/// Makes the file's folder if need be.
Status savePreset(const GeneratorPreset& preset, const Path& file);

} // namespace tuff
