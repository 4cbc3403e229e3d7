#pragma once

#include "engine/generate/generator.hpp"

namespace tuff {

/// A generator with some of its options, under a name.
struct GeneratorPreset {
    std::string name;
    std::string summary;
    const Generator* generator = nullptr;
    /// The values of some of `allParameters`.
    Values options;
};

/// "Lava Tubes" for lava-tubes.
std::string titleOf(const GeneratorPreset& preset);

/// A preset for each generator with its defaults, and then the presets that ship with Tuff.
const std::vector<GeneratorPreset>& builtinPresets();
/// Finds a preset by a name as people type it, in any case and with spaces for dashes. Null if there is none.
const GeneratorPreset* findPreset(const std::vector<GeneratorPreset>& presets, std::string_view name);

/// Parses a preset's TOML. Safe on untrusted text.
Result<GeneratorPreset> parsePreset(std::string name, std::string_view text,
                                    const GeneratorRegistry& generators = builtinGenerators());
std::string formatPreset(const GeneratorPreset& preset);

} // namespace tuff
