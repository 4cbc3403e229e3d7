#pragma once

#include "tuff/viewport/command.hpp"

class QWidget;

namespace tuff {

/// They show the manual that ships with Tuff, in one window that stays open beside `window`.
void addManualCommands(Commands& commands, QWidget& window);

} // namespace tuff
