#pragma once

#include "ui/shell/files/side_files.hpp"

namespace tuff {

/// Exports one window's document in the background, and remembers how.
class DocumentExport {
public:
    DocumentExport(const SideFileHost& host, const FormatRegistry& formats, Settings& settings)
        : host_(host), formats_(formats), settings_(settings) {}

    void addCommands();
    /// The format must outlive it.
    Command commandFor(const Format& format);

private:
    /// Whether a file dialog has just had the chance to ask about the file that is replaced.
    enum class Naming { ChosenNow, Remembered };
    struct Job {
        Document snapshot;
        SaveRequest request;
        Naming naming;
        /// The document has not been exported under that name before.
        bool newTarget;
        std::shared_ptr<KnownFile> known;
    };
    struct Exported {
        std::vector<Path> files;
        /// The version of the main file.
        std::optional<FileVersion> version;
    };

    std::optional<SaveRequest> last() const;
    /// Returns whether the user chose one.
    bool askForFile(const Format& format, const Values& options);
    void exportAgain();
    void start(const SaveRequest& request, Naming naming);

    // These run on the export's thread, which waits for the user's answers.
    Result<Exported> write(const Job& job, Progress& progress);
    bool agreesToReplace(const std::vector<Path>& sideFiles, Progress& progress) const;
    /// Asks only if the file is not as it was last exported.
    bool agreesToLoseChanges(const Path& path, Progress& progress) const;
    bool agreesTo(const Warnings& losses, const Path& path, Progress& progress);

    SideFileHost host_;
    const FormatRegistry& formats_;
    Settings& settings_;
    /// The losses that the user has agreed to for a file. They are not asked about again.
    std::pair<Path, Warnings> agreed_;
};

} // namespace tuff
