#pragma once

#include "engine/platform/file_versions.hpp"
#include "engine/script/plugins/plugin.hpp"
#include "ui/shell/plugins/printed_lines.hpp"

#include <QFileSystemWatcher>
#include <QTimer>

namespace tuff {

/// Loads the plugins in the background, and again whenever one of their files changes.
class PluginLibrary {
public:
    struct Listener {
        /// Right after the toolbox has changed, with the files that were read again. Those of the first time
        /// do not count.
        std::function<void(const std::vector<Path>&)> changed;
        std::function<void(const std::deque<PrintedLine>&)> printed;
    };

    PluginLibrary(Toolbox& toolbox, Path userFolder, Listener listener);

    const std::vector<Plugin>& plugins() const { return installed_; }
    const Path& userFolder() const { return userFolder_; }
    bool busy() const { return task_ || timer_.isActive(); }
    /// Whether they have been installed once. Any thread may ask.
    bool ready() const { return ready_; }

private:
    struct Loaded {
        std::optional<FileVersion> version;
        Plugin plugin;
        bool fresh = true;
    };

    std::vector<Path> folders() const { return {shippedPluginFolder(), userFolder_}; }
    Wake waking(void (PluginLibrary::*action)());
    void load();
    void install();
    void passOnLines();

    Toolbox& toolbox_;
    Path userFolder_;
    Listener listener_;
    PrintedLines lines_;
    QFileSystemWatcher watcher_;
    QTimer timer_;
    std::atomic<bool> ready_ = false;
    std::vector<Loaded> loaded_;
    std::vector<Plugin> installed_;
    std::optional<Task<std::vector<Loaded>>> task_;
};

} // namespace tuff
