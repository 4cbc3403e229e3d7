#pragma once

#include "engine/platform/files.hpp"

// What a program asks of the operating system about itself.
namespace tuff {

/// The folder that holds bin, lib and share, in an installation and in the build folder.
inline Path installedFolder() {
    return programFolder().parent_path();
}

/// A part of Tuff that is loaded only when it is needed.
inline Path modulePath(const std::string& name) {
    return installedFolder() / "lib" / "tuff" / "modules" / (name + ".so");
}

/// Where the user's settings, presets and plugins are.
Path settingsFolder();

/// Replaces this process by another program, and returns only if it cannot. `arguments` ends with a null.
void exec(const Path& program, char** arguments);

/// The name under which the system finds one major version of a shared library.
Path sharedLibraryName(std::string_view name, int version);

/// A function of a shared library, which then stays loaded. Null if either is missing.
void* loadSymbol(const Path& library, const char* name);

/// Calls `stop`, from a signal handler, when the user or the system asks the program to end. Being asked
/// twice ends it at once.
void onTerminationSignal(void (*stop)());

/// Makes a limit on file size give a write error, which cleans up, rather than end the program.
void surviveFileSizeLimit();

bool standardErrorIsTerminal();
/// Whether there is a desktop to open windows on.
bool hasDisplay();

} // namespace tuff
