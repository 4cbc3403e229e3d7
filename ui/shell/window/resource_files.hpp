#pragma once

#include "engine/platform/files.hpp"

namespace tuff {

/// Holds the manual, the examples and all else that ships with Tuff.
Path resourceFolder();

/// The files in a folder of resources that ship with Tuff, sorted by name. Empty if it is missing.
std::vector<Path> resourceFiles(std::string_view folder);

} // namespace tuff
