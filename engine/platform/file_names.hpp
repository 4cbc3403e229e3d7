#pragma once

#include <string>
#include <string_view>

// Names that Tuff makes up must suit every system, as a project moves between them.
namespace tuff {

/// Whether Windows keeps a name for a device, as it does CON and com1.txt.
bool isDeviceName(std::string_view name);

/// A text as a file's name without its extension. What any system forbids becomes '_', and so do dots and
/// spaces.
std::string portableStem(std::string_view text);

/// Names with the same key are one file on Windows and macOS.
std::string caseKeyOf(std::string_view name);

} // namespace tuff
