#pragma once

#include "engine/core/text.hpp"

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
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

/// A path's extension, with its dot and in lower case.
inline std::string extensionOf(const Path& path) {
    return asciiLower(utf8Of(path.extension()));
}

} // namespace tuff
