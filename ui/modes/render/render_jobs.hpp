#pragma once

#include "ui/editor/desktop.hpp"
#include "ui/editor/editor.hpp"
#include "ui/recording/recording.hpp"

namespace tuff {

/// Traces pictures into files, one after another, whatever the mode. They have a queue of their own, so that
/// saving never waits for them.
class RenderJobs : public Visualizer {
public:
    RenderJobs(Editor& editor, Desktop& desktop)
        : editor_(editor), desktop_(desktop), jobs_(editor.workspace.wake) {}

    /// These ask for a file, and render what the active view frames.
    void askForPicture();
    void askForAnimation();

    void update() override { jobs_.poll(); }
    const Progress* progress() const override { return jobs_.progress(); }
    std::function<void()> canceller() override {
        return [this] { jobs_.cancelCurrent(); };
    }
    std::string unfinishedWork() const override { return jobs_.busy() ? "A render is not finished" : ""; }

private:
    Recording recordingOfView() const;
    void askForFile(const Recording& recording, const FileKind& kind, const std::string& suffix);

    Editor& editor_;
    Desktop& desktop_;
    BackgroundJobs jobs_;
};

} // namespace tuff
