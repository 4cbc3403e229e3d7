#pragma once

#include "ui/viewport/command.hpp"

namespace tuff {

/// They show the manual that ships with Tuff, in one window for all documents.
void addManualCommands(Commands& commands);

} // namespace tuff
