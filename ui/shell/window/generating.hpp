#pragma once

#include "engine/generate/generator.hpp"
#include "ui/shell/files/side_files.hpp"

namespace tuff {

struct GenerateHost : SideFileHost {
    /// The user's presets are read from it each time.
    Path presetFolder;
    const GeneratorRegistry& generators;
};

/// The commands that open the Generate form.
void addGenerateCommands(const GenerateHost& host);
/// The same for a generator that a plugin has added.
Command generatorCommand(const GenerateHost& host, const Generator& generator);

} // namespace tuff
