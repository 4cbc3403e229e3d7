#pragma once

#include "engine/platform/paths.hpp"

class QWidget;

namespace tuff {

/// Lets the user change their own rules, beside the built-in ones, and saves them in the settings' folder.
void editHintFile(QWidget& window, const Path& settingsFolder);

} // namespace tuff
