#pragma once

#include "ui/editor/desktop.hpp"
#include "ui/shell/files/side_files.hpp"

#include <optional>
#include <string>
#include <utility>

namespace tuff {

/// Gives modes Qt's dialogs over a window, and that window's file jobs.
class WindowDesktop : public Desktop {
public:
    WindowDesktop(const SideFileHost& host, Path settingsFolder)
        : host_(host), settingsFolder_(std::move(settingsFolder)) {}

    std::optional<Path> askFileToOpen(const std::string& title, const FileKind& kind,
                                      const Path& folder) override;
    std::optional<Path> askFileToWrite(const std::string& title, const FileKind& kind,
                                       const std::string& ending) override;
    std::optional<std::string> askForText(const char* title, const char* label,
                                          const std::string& text) override;
    bool askToReplace(const std::string& headline, const Path& file) override;
    void showError(const std::string& headline, const Error& error) override;

    Path settingsFolder() const override { return settingsFolder_; }
    BackgroundJobs& jobs() override { return host_.jobs; }
    void writeFile(const Path& path, const Task<Warnings>::Work& write) override {
        writeSideFile(host_, path, write);
    }

private:
    SideFileHost host_;
    Path settingsFolder_;
};

} // namespace tuff
