#pragma once

#include "engine/platform/files.hpp"

// What a program asks of the operating system about itself.
namespace tuff {

/// The folder that holds bin, lib and share, in an installation and in the build folder.
inline Path installedFolder() {
    return programFolder().parent_path();
}

/// Where a package that brings Qt along has its plugins.
inline Path bundledQtPlugins() {
    return installedFolder() / "lib" / "qt";
}

/// A part of Tuff that is loaded only when it is needed.
Path modulePath(const std::string& name);
/// A program of Tuff's that only its other programs start.
Path helperPath(const std::string& name);

/// The words after the program's name, as UTF-8, from what `main` was given.
std::vector<std::string> programArguments(int count, char** words);
/// What an environment variable holds. Empty if it is not set.
Path pathInVariable(const char* name);

/// Where the user's settings, presets and plugins are.
Path settingsFolder();
/// Where Minecraft keeps its worlds, if it is installed.
Path minecraftSavesFolder();

/// Hands the console and the exit status over to another program, and returns only if it cannot.
void exec(const Path& program, const std::vector<std::string>& arguments);

/// The name under which the system finds one major version of a shared library.
Path sharedLibraryName(std::string_view name, int version);

/// A function of a shared library, which then stays loaded. Null if either is missing.
void* loadSymbol(const Path& library, const char* name);

/// Calls `stop`, from a signal handler or another thread, when the user or the system asks the program to
/// end. Being asked twice ends it at once.
void onTerminationSignal(void (*stop)());

/// Makes a limit on file size give a write error, which cleans up, rather than end the program.
void surviveFileSizeLimit();

enum class Stream { Output, Error };

/// Writes UTF-8 at once. A file or a pipe gets exactly these bytes, and a console shows the letters.
bool writeTo(Stream stream, std::string_view text);
/// Whether it shows at once what is written, and understands the code that erases a line.
bool standardErrorIsTerminal();

/// Turns off what the system does to a pen of its own accord in a window, such as a right click after a wait.
void giveWindowThePen(std::uintptr_t window);
/// Whether there is a desktop to open windows on.
bool hasDisplay();

} // namespace tuff
