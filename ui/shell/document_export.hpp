#pragma once

#include "ui/shell/side_files.hpp"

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
    std::optional<SaveRequest> last() const;
    void askForOptions(const Format& format, Values options);
    /// Returns whether the user chose one.
    bool askForFile(const Format& format, const Values& options);
    void exportAgain();
    void start(const SaveRequest& request);
    /// On the export's thread, which waits for the user's answer.
    bool agreesTo(const Warnings& losses, const Path& path, Progress& progress);

    SideFileHost host_;
    const FormatRegistry& formats_;
    Settings& settings_;
    /// With the number of its document. It outlasts an undo of the settings.
    std::optional<std::pair<int, SaveRequest>> last_;
    /// The losses that the user has agreed to for a file. They are not asked about again.
    std::pair<Path, Warnings> agreed_;
};

} // namespace tuff
