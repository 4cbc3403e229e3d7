#pragma once

#include "engine/generate/preset.hpp"
#include "ui/viewport/workbench.hpp"

namespace tuff {

/// Asks for a name and saves a preset. It calls back with the presets as they are then, and that name.
using SavePreset = std::function<void(
    const GeneratorPreset&, const std::function<void(std::vector<GeneratorPreset>, std::string)>& saved)>;

/// Shows the options of one of the presets, with the result previewed in the viewport. With no name, it
/// starts from what the active layer remembers, and makes that layer again.
void openGenerateForm(Workbench& bench, std::vector<GeneratorPreset> presets, std::string_view name,
                      const SavePreset& save);

} // namespace tuff
