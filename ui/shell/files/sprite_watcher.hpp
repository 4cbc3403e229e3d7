#pragma once

#include "ui/editor/editor.hpp"
#include "ui/workspace/background_jobs.hpp"

#include <QFileSystemWatcher>
#include <QTimer>

namespace tuff {

/// Rebuilds a window's sprite layers when their pictures change on the disk.
class SpriteWatcher {
public:
    SpriteWatcher(Editor& editor, BackgroundJobs& jobs);

    /// Call it after each change to the document. Pictures that it has not seen before are checked.
    /// `file` is the document's, if it has one.
    void follow(const Path& file);
    bool busy() const { return timer_.isActive(); }

private:
    struct Seen {
        std::vector<FileStatus> stamps;
        std::optional<std::uint64_t> fingerprint;
        std::string problem;
        /// An update waits for the layer to be unlocked.
        bool locked = false;
    };
    struct Reading {
        std::vector<FileStatus> stamps;
        /// Nothing if no stamp has changed.
        std::optional<Result<SpriteSources>> sources;
    };

    void watch();
    void check();
    void take(LayerId layer, const SpriteFiles& files, const Reading& reading);
    bool editing() const;

    Editor& editor_;
    BackgroundJobs& jobs_;
    QFileSystemWatcher watcher_;
    QTimer timer_;
    int documentNumber_ = 0;
    Path file_;
    /// Pictures that a layer has shown as they were, and that are therefore no secret from this document.
    std::set<SpriteFiles> trusted_;
    LayerList followed_;
    std::map<LayerId, SpriteFiles> links_;
    /// Each layer's pictures as they were last read. That is not what the layer shows, so that an update
    /// which was undone stays undone.
    std::map<LayerId, Seen> seen_;
};

} // namespace tuff
