#pragma once

#include "engine/platform/paths.hpp"
#include "ui/workspace/background_jobs.hpp"

#include <optional>
#include <string>
#include <vector>

namespace tuff {

/// A kind of file that a dialog offers.
struct FileKind {
    std::string title;
    /// With their dots.
    std::vector<std::string> extensions;
};

/// The dialogs and the file work that a mode may ask of its window. Each dialog waits for its answer, and the
/// mode may have ended by then.
class Desktop {
public:
    Desktop() = default;
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    virtual ~Desktop() = default;

    /// The dialog starts in `folder`, or if that is empty, beside the document.
    virtual std::optional<Path> askFileToOpen(const std::string& title, const FileKind& kind,
                                              const Path& folder) = 0;
    /// The dialog suggests the document's name with `ending`, such as ".toml".
    virtual std::optional<Path> askFileToWrite(const std::string& title, const FileKind& kind,
                                               const std::string& ending) = 0;
    virtual std::optional<std::string> askForText(const char* title, const char* label,
                                                  const std::string& text) = 0;
    virtual bool askToReplace(const std::string& headline, const Path& file) = 0;
    virtual void showError(const std::string& headline, const Error& error) = 0;

    /// Where the user's settings, presets and hints are kept.
    virtual Path settingsFolder() const = 0;
    virtual BackgroundJobs& jobs() = 0;
    /// Runs `write` in the background, and says whether that file was saved.
    virtual void writeFile(const Path& path, const Task<Warnings>::Work& write) = 0;
};

} // namespace tuff
