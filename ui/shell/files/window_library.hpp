#pragma once

#include "ui/shell/files/side_files.hpp"
#include "ui/shell/window/clipboard.hpp"

namespace tuff {

/// Gives a window's editor its library. All the arguments' objects must last as long as the window.
void addWindowLibrary(const SideFileHost& host, const FormatRegistry& formats, Settings& settings,
                      Clipboard& clipboard);

} // namespace tuff
