#pragma once

#include "ui/shell/files/side_files.hpp"

#include <functional>

namespace tuff {

/// A screenshot shows the active view in full detail. It is meshed and drawn on a worker.
void addScreenshotCommand(const SideFileHost& host);

} // namespace tuff
