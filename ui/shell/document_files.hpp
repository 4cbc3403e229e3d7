#pragma once

#include "tuff/formats/load.hpp"
#include "tuff/formats/save.hpp"
#include "tuff/shell/background_jobs.hpp"
#include "tuff/shell/settings.hpp"

class QWidget;

namespace tuff {

/// Opens and saves one window's document, in the background. Nothing that fails or is cancelled
/// changes the open document.
class DocumentFiles {
public:
    DocumentFiles(QWidget& window, Workbench& bench, Viewport& viewport, const FormatRegistry& formats,
                  Settings& settings, BackgroundJobs& jobs)
        : window_(window), bench_(bench), viewport_(viewport), formats_(formats), settings_(settings),
          jobs_(jobs) {}

    void addCommands();

    /// The file's name, or "Untitled".
    std::string name() const;
    /// Where Save writes. Empty if it would ask.
    Path savedAs() const { return pathIsNative_ ? path_ : Path(); }
    /// An example opens as a copy, which Save never writes back.
    void open(const Path& path, bool example = false);
    /// Adds a file's layers to the open document.
    void importLayers(const Path& path);
    /// Reads a file in the background, after a form if its format has options. Errors are shown.
    void read(const Path& path, const char* verb, const std::function<void(const LoadedDocument&)>& use,
              const std::optional<Values>& arguments = {}) const;
    std::optional<Path> askForModel(const std::string& title) const;
    void showStartScreen();

    /// Where dialogs start, and the document's name there with another extension.
    Path folder() const;
    Path suggestion(const std::string& extension) const;
    /// Says how a write went. `verb` is such as "saved".
    void reportWrite(const std::string& verb, const Path& path, const Result<Warnings>& result) const;
    /// Calls `proceed` once the document is saved, or the user has agreed to lose its changes.
    void onceSafeToDrop(const std::function<void()>& proceed);

    /// Gets a file that was to be opened, and turned out to be a picture.
    std::function<void(const Path&)> importPicture;

private:
    void replace(Document document, const Path& path, bool native);

    void save(bool askForName, const std::function<void()>& then = {});

    /// Shows an error, unless it is a cancel.
    void report(const std::string& headline, const Error& error) const;

    QWidget& window_;
    Workbench& bench_;
    Viewport& viewport_;
    const FormatRegistry& formats_;
    Settings& settings_;
    BackgroundJobs& jobs_;
    Path path_;
    /// Save may overwrite only a file that keeps the whole document.
    bool pathIsNative_ = false;
};

} // namespace tuff
