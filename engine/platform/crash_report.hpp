#pragma once

#include "engine/platform/paths.hpp"

namespace tuff {

/// Has a crash write `heading`, its cause and the stack into a file that only the user can read. The program
/// then ends as it would have. A later call replaces both. The file's folder must exist.
void recordCrashesIn(const Path& file, const std::string& heading);

} // namespace tuff
