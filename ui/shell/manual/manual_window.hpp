#pragma once

#include "ui/workspace/command.hpp"

namespace tuff {

/// Adds the commands that show the manual that ships with Tuff, in one window for all documents.
void addManualCommands(Commands& commands);

} // namespace tuff
