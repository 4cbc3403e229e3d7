#pragma once

#include "engine/platform/file_versions.hpp"
#include "ui/editor/editor.hpp"
#include "ui/workspace/background_jobs.hpp"

#include <QFileSystemWatcher>
#include <QTimer>

namespace tuff {

/// What a window knows of its file. Only its background jobs touch it, and they run one at a time.
struct KnownFile {
    Path path;
    /// What the window last read or wrote. Nothing if it has done neither.
    std::optional<FileVersion> own;
    /// What it last found there.
    std::optional<FileVersion> seen;
    /// The window has written it, so it is no longer as it was opened.
    bool written = false;

    /// Takes what is in that file now as written by the window.
    void adopt(const Path& file);
    /// Whether the file holds something that the window has neither read nor written.
    bool holdsOthersWork() const;
};

/// Raises a banner when another program changes or deletes a window's file.
class FileWatch {
public:
    FileWatch(Editor& editor, BackgroundJobs& jobs, std::function<void()> reload);

    /// Starts afresh with a file, or with none if its path is empty.
    void follow(const KnownFile& file);
    /// What is known of the file, for a job that writes it. Call `noteWritten` when that is done.
    const std::shared_ptr<KnownFile>& known() const { return known_; }
    void noteWritten(const Path& path);
    bool busy() const { return timer_.isActive(); }

private:
    enum class News { None, Restored, Changed, Gone };

    static News lookAt(KnownFile& file);
    void watch();
    void check();
    void tell(News news);

    Editor& editor_;
    BackgroundJobs& jobs_;
    std::function<void()> reload_;
    Path path_;
    std::shared_ptr<KnownFile> known_ = std::make_shared<KnownFile>();
    QFileSystemWatcher watcher_;
    QTimer timer_;
};

} // namespace tuff
