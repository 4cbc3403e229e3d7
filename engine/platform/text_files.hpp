#pragma once

#include "engine/platform/files.hpp"

// What the user's hints, presets, recipes and plugins share.
namespace tuff {

/// Lists a folder's files of one extension, sorted and without hidden ones. `extension` has its dot, and is
/// in lower case.
std::vector<Path> filesWithExtension(const Path& folder, std::string_view extension);

/// Reads and decodes a file that people type, of which `kind` is a word such as "recipe". Errors name the
/// file.
Result<std::string> readTextFile(const Path& path, std::string_view kind, int mostMebibytes = 1);

} // namespace tuff
