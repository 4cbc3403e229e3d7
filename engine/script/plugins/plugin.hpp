#pragma once

#include "engine/script/host.hpp"
#include "engine/script/toolbox.hpp"

namespace tuff {

/// What one Lua file declares. Each use runs the file again in a state of its own, so uses share nothing.
struct Plugin {
    Path path;
    /// The declared operations, including one for each brush shape.
    std::vector<Operation> operations;
    std::vector<std::string> brushes;
    std::vector<Generator> generators;
    std::vector<Format> formats;
    /// Why the plugin failed to load. A plugin with an error declares nothing.
    std::optional<Error> error;
};

/// One line: its file, and what it declares or why it cannot.
std::string describe(const Plugin& plugin);

inline constexpr const char* pluginFolderName = "plugins";

Path shippedPluginFolder();
/// The folder of the user's plugins, which is in the folder of the editor's settings.
Path userPluginFolder();
/// The plugin files in some folders, sorted by name in each. A file in a later folder replaces one of its
/// name in an earlier.
std::vector<Path> pluginFilesIn(const std::vector<Path>& folders);

/// Runs a file to learn what it declares, for a few seconds at most. It may be called on any thread. The
/// toolbox must outlive the result.
Plugin loadPlugin(const Path& path, const Toolbox& toolbox, const ScriptOutput& print,
                  const Progress& progress);

/// Puts plugins into a toolbox, in place of those that were `installed`. One that declares a name which is
/// taken gets an error. Returns what is now installed.
std::vector<Plugin> installPlugins(Toolbox& toolbox, std::vector<Plugin> plugins,
                                   const std::vector<Plugin>& installed = {});

/// Loads and installs all that are in the folders.
std::vector<Plugin> addPlugins(Toolbox& toolbox, const std::vector<Path>& folders, const ScriptOutput& print);

} // namespace tuff
