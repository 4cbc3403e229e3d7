#pragma once

#include "tuff/shell/side_files.hpp"

namespace tuff {

/// The commands that open the Generate form. The user's presets are read from that folder each time.
void addGenerateCommands(const SideFileHost& host, const Path& presetFolder);

} // namespace tuff
