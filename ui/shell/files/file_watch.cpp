#include "ui/shell/files/file_watch.hpp"

#include "ui/shell/window/qt_text.hpp"

#include <QGuiApplication>

namespace tuff {
namespace {

constexpr const char* fileBanner = "file";

bool sameContent(const std::optional<FileVersion>& a, const std::optional<FileVersion>& b) {
    return a && b ? a->contentHash == b->contentHash : !a && !b;
}

} // namespace

void KnownFile::adopt(const Path& file) {
    path = file;
    own = seen = versionOf(file);
    written = true;
}

bool KnownFile::holdsOthersWork() const {
    const std::optional<FileVersion> now = versionOf(path, seen);
    return now && !sameContent(now, own);
}

FileWatch::FileWatch(Editor& editor, BackgroundJobs& jobs, std::function<void()> reload)
    : editor_(editor), jobs_(jobs), reload_(std::move(reload)) {
    // Long enough for most programs to finish writing.
    timer_.setInterval(250);
    timer_.setSingleShot(true);
    QObject::connect(&timer_, &QTimer::timeout, [this] { check(); });
    QObject::connect(&watcher_, &QFileSystemWatcher::fileChanged, &timer_, qOverload<>(&QTimer::start));
    // Other files in the folder may never stop changing, so they must not put the look off.
    const auto soon = [this] {
        if (!path_.empty() && !timer_.isActive()) {
            timer_.start();
        }
    };
    QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged, &timer_, soon);
    // Network folders tell of no changes.
    QObject::connect(qGuiApp, &QGuiApplication::applicationStateChanged, &timer_, soon);
}

void FileWatch::follow(const KnownFile& file) {
    known_ = std::make_shared<KnownFile>(file);
    noteWritten(file.path);
}

void FileWatch::noteWritten(const Path& path) {
    path_ = path;
    editor_.workspace.messages.banners.erase(fileBanner);
    check();
}

void FileWatch::watch() {
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.isEmpty()) {
        watcher_.removePaths(old);
    }
    // A file that is replaced by a rename drops out of the watch, so its folder is watched too.
    for (const Path& place : {path_, path_.parent_path()}) {
        if (QFile::exists(pathToQt(place))) {
            watcher_.addPath(pathToQt(place));
        }
    }
}

FileWatch::News FileWatch::lookAt(KnownFile& file) {
    const std::optional<FileVersion> now = versionOf(file.path, file.seen);
    if (sameContent(std::exchange(file.seen, now), now)) {
        return News::None;
    }
    if (!now) {
        return News::Gone;
    }
    return sameContent(now, file.own) ? News::Restored : News::Changed;
}

void FileWatch::check() {
    watch();
    if (path_.empty()) {
        return;
    }
    jobs_.add<News>([file = known_](Progress&) { return lookAt(*file); },
                    [this, file = known_](const Result<News>& news) {
                        if (file == known_) {
                            tell(news.value_or(News::None));
                        }
                    });
}

void FileWatch::tell(News news) {
    const std::string name = fileNameOf(path_);
    const auto dismiss = [this] { editor_.workspace.messages.banners.erase(fileBanner); };
    const auto keepMine = [this, dismiss] {
        editor_.document().markSaved(std::nullopt);
        dismiss();
    };
    if (news == News::Restored) {
        dismiss();
    } else if (news == News::Changed) {
        editor_.workspace.messages.banners[fileBanner] = {
            fmt::format("Another program has changed “{}”. Reloading can be undone.", name),
            {{"Reload", reload_}, {"Keep Mine", keepMine}}};
    } else if (news == News::Gone) {
        editor_.document().markSaved(std::nullopt);
        editor_.workspace.messages.banners[fileBanner] = {
            fmt::format("“{}” has been deleted or moved. Save to keep the document.", name),
            {{"Save", editor_.workspace.commands.find("file.save")->run}, {"Hide", dismiss}}};
    }
}

} // namespace tuff
