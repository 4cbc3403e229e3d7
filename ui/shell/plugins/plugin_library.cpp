#include "ui/shell/plugins/plugin_library.hpp"

#include "ui/shell/window/qt_text.hpp"

namespace tuff {

PluginLibrary::PluginLibrary(Toolbox& toolbox, Path userFolder, Listener listener)
    : toolbox_(toolbox), userFolder_(std::move(userFolder)), listener_(std::move(listener)) {
    // Long enough for a text editor to finish saving.
    timer_.setInterval(150);
    timer_.setSingleShot(true);
    QObject::connect(&timer_, &QTimer::timeout, [this] { load(); });
    QObject::connect(&watcher_, &QFileSystemWatcher::fileChanged, &timer_, qOverload<>(&QTimer::start));
    QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged, &timer_, qOverload<>(&QTimer::start));
    load();
}

Wake PluginLibrary::waking(void (PluginLibrary::*action)()) {
    return [this, action] {
        QMetaObject::invokeMethod(&timer_, [this, action] { (this->*action)(); }, Qt::QueuedConnection);
    };
}

void PluginLibrary::load() {
    if (task_) {
        timer_.start();
        return;
    }
    // Only what is there can be watched, and the watch must begin before the reading does.
    makeFolders(userFolder_);
    const std::vector<Path> files = pluginFilesIn(folders());
    for (const std::vector<Path>& places : {folders(), files}) {
        for (const Path& place : places) {
            watcher_.addPath(pathToQt(place));
        }
    }
    task_.emplace(
        [&toolbox = toolbox_, files, old = loaded_,
         print = lines_.printer(waking(&PluginLibrary::passOnLines))](Progress& progress) {
            std::vector<Loaded> now;
            for (const Path& file : files) {
                const auto known =
                    std::ranges::find(old, file, [](const Loaded& loaded) { return loaded.plugin.path; });
                const std::optional<FileVersion> version = versionOf(file);
                const bool same = known != old.end() && known->version.value_or(FileVersion()).contentHash ==
                                                            version.value_or(FileVersion()).contentHash;
                now.push_back(
                    {version, same ? known->plugin : loadPlugin(file, toolbox, print, progress), !same});
            }
            return now;
        },
        waking(&PluginLibrary::install));
}

void PluginLibrary::install() {
    const std::size_t countBefore = loaded_.size();
    loaded_ = task_ ? task_->take().value_or(loaded_) : loaded_;
    task_.reset();
    std::vector<Plugin> plugins;
    std::vector<Path> fresh;
    for (const Loaded& loaded : loaded_) {
        plugins.push_back(loaded.plugin);
        if (loaded.fresh) {
            fresh.push_back(loaded.plugin.path);
        }
    }
    if (!fresh.empty() || loaded_.size() != countBefore) {
        installed_ = installPlugins(toolbox_, std::move(plugins), installed_);
        listener_.changed(ready_ ? fresh : std::vector<Path>());
    }
    ready_ = true;
}

void PluginLibrary::passOnLines() {
    listener_.printed(lines_.take());
}

} // namespace tuff
