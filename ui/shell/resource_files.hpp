#pragma once

#include "tuff/core/files.hpp"

namespace tuff {

/// The files in a folder of resources that ship with Tuff, sorted by name. Empty if it is missing.
std::vector<Path> resourceFiles(std::string_view folder);

} // namespace tuff
