#pragma once

#include "app/cli/files.hpp"

#include <span>

namespace tuff::cli {

inline constexpr const char* projectFlag = "--project";

/// Loads the plugins if the words of a command line may mean something that Tuff itself does not have. Most
/// commands so start without Lua. A broken plugin gives a warning, unless the words ask for quiet.
void loadPluginsFor(std::span<const std::string> words, Toolbox& toolbox);

} // namespace tuff::cli
