#pragma once

#include "engine/core/files.hpp"

// What the user's hints, presets, recipes and plugins share.
namespace tuff {

/// In order, and without hidden ones. `extension` has its dot, and is in lower case.
std::vector<Path> filesWithExtension(const Path& folder, std::string_view extension);

/// Refuses a file that is too large to be of that `kind`, such as "preset". Errors name the file.
Result<std::string> readSettingsFile(const Path& file, std::string_view kind);

} // namespace tuff
