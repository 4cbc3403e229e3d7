#pragma once

#include "engine/core/text.hpp"

#include <algorithm>
#include <filesystem>

namespace tuff {

using Path = std::filesystem::path;

/// The one way from a path to text. Path::string would give the system's code page on Windows. A Linux name
/// that is not UTF-8 keeps its bytes, so pass the result through `cleanText` to show it.
inline std::string utf8Of(const Path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

/// A path as text with '/' between folders on every system, to be stored in a file.
inline std::string portableUtf8Of(const Path& path) {
    // Path::generic_u8string would drop one of the two slashes before a server's name.
    std::string text = utf8Of(path);
    std::ranges::replace(text, static_cast<char>(Path::preferred_separator), '/');
    return text;
}

/// A path that another system may have stored. Bytes that this one cannot have in a name are replaced.
Path pathFromUtf8(std::string_view text);

// Use these in place of Path's own functions, which in MinGW take "\\server\share" for a folder of the
// current drive.

bool isAbsolute(const Path& path);
/// Without "." and "..", and without looking at the disk.
Path normalPath(const Path& path);
/// On Windows it has the case that the disk has, so that two paths to one file compare as equal.
Path absolutePath(const Path& path);
/// Absolute and normal, with the symbolic links followed as far as it exists. Empty on a failure.
Path realPath(const Path& path);
/// The way to `path` from `folder`, or `path` itself if there is none, as to another drive.
Path relativePath(const Path& path, const Path& folder);

/// The inverse of `relativePath`.
inline Path resolvePath(const Path& path, const Path& folder) {
    return normalPath(isAbsolute(path) ? path : folder / path);
}

/// The absolute folder that a file is in.
inline Path folderOf(const Path& file) {
    return normalPath(absolutePath(file)).parent_path();
}

/// A path's extension, with its dot and in lower case.
inline std::string extensionOf(const Path& path) {
    return asciiLower(utf8Of(path.extension()));
}

} // namespace tuff
