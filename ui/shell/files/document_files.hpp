#pragma once

#include "engine/formats/load.hpp"
#include "engine/formats/save.hpp"
#include "engine/storage/journal/journal_file.hpp"
#include "ui/shell/files/file_preview.hpp"
#include "ui/shell/files/file_watch.hpp"
#include "ui/shell/files/pending_edits.hpp"
#include "ui/shell/window/settings.hpp"

class QWidget;

namespace tuff {

struct ReadFile : LoadedDocument {
    /// What the file held just before it was read.
    std::optional<FileVersion> version;
    /// Set, as in "salvaged", if the document is not what the file should hold.
    std::string makeshift;
    /// From when it was last closed.
    std::optional<Attachments> rememberedState;
};

/// Opens and saves one window's document, in the background. Nothing that fails or is cancelled
/// changes the open document.
class DocumentFiles {
public:
    /// `newWindow` opens one, and gives its files.
    DocumentFiles(QWidget& window, Workbench& bench, Viewport& viewport, const FormatRegistry& formats,
                  Settings& settings, BackgroundJobs& jobs, std::function<DocumentFiles&()> newWindow)
        : window_(window), bench_(bench), viewport_(viewport), formats_(formats), settings_(settings),
          jobs_(jobs), newWindow_(std::move(newWindow)), watch_(bench, jobs, [this] { reload(); }) {}

    void addCommands();

    /// The file's name, or "Untitled".
    std::string name() const;
    Origin origin() const { return {path_, pathIsNative_, bench_.document().modified()}; }
    /// Whether a change on the disk is yet to be looked at.
    bool busy() const { return watch_.busy(); }
    /// An example opens as a copy, which Save never writes back. So does a backup.
    void open(const Path& path, bool example = false);
    /// Replaces the document with one from a journal. Save will ask before it replaces the original.
    void restore(const JournalState& state);
    /// Adds a file's layers to the open document.
    void importLayers(const Path& path);
    /// Reads a file in the background, after a form if its format has options. Errors are shown.
    void read(const Path& path, const char* verb, const std::function<void(const ReadFile&)>& use,
              FileUse shownAs = FileUse::Alone, const std::optional<Values>& arguments = {}) const;
    std::optional<Path> askForModel(const std::string& title) const;
    void showStartScreen();

    /// Where dialogs start, and the document's name there with another extension.
    Path folder() const;
    Path suggestion(const std::string& extension) const;
    /// Says how a write went. `verb` is such as "saved".
    void reportWrite(const std::string& verb, const Path& path, const Result<Warnings>& result) const;
    const PendingEdits& pending() const { return pending_; }
    /// For an export's job, which may write the open file.
    const std::shared_ptr<KnownFile>& known() const { return watch_.known(); }
    /// Whether the user has chosen that file for an export of this document.
    bool exportsTo(const Path& path) const;
    void noteExported(const Path& path);
    /// Keeps the working state for when the file is next opened. Call it before the window closes.
    void rememberWorkingState() const;
    /// Calls `proceed` once the document is saved, or the user has agreed to lose its changes.
    void onceSafeToDrop(const std::function<void()>& proceed);

    /// Gets a file that was to be opened, and turned out to be a picture.
    std::function<void(const Path&)> importPicture;
    /// The same for a world's recipe.
    std::function<void(const Path&)> openRecipe;

private:
    void replace(Document document, const Path& path, bool native, const KnownFile& watched = {});
    void take(const Path& path, const ReadFile& file);
    /// Opens a form of a format's options, with the file previewed in the viewport.
    void askHowToRead(const Path& path, const Format& format, FileUse shownAs, Form form) const;
    /// As unsaved work, under a name such as "house (salvaged).tuff".
    void takeCopy(const Document& document, const Path& original, std::string_view remark);
    void offerVersions(const Path& path) const;
    void reload();
    /// After a failure to read a file: offers what can be salvaged and its earlier versions, or shows the
    /// error.
    void offerRescue(const Path& path, const Error& error,
                     const std::function<void(const ReadFile&)>& use) const;

    struct Saving;
    enum class Target { UsualFile, NewFile, OriginalFile };
    void save(Target target, const std::function<void()>& then = {});
    enum class Overwrite { OwnWork, Anything };
    /// The format of the open file, if that is another program's and can be written over. Otherwise null.
    const Format* foreignFormat() const;
    /// In that format if the path has its extension, and otherwise in Tuff's.
    void write(const Path& path, Overwrite overwrite, const std::function<void()>& then);
    void noteSaved(const Saving& saving);
    void askAboutOthersWork(const Path& path, const std::function<void()>& then);

    /// Shows an error, unless it is a cancel.
    void report(const std::string& headline, const Error& error) const;

    QWidget& window_;
    Workbench& bench_;
    Viewport& viewport_;
    const FormatRegistry& formats_;
    Settings& settings_;
    BackgroundJobs& jobs_;
    std::function<DocumentFiles&()> newWindow_;
    PendingEdits pending_{window_, bench_, viewport_, jobs_};
    FileWatch watch_;
    /// The file as the window last read or wrote it, in what `modified` leaves out.
    struct {
        Selection selection;
        Attachments workingState;
        std::optional<FileVersion> version;
    } stored_;
    int savesUnderWay_ = 0;
    /// The last export of a document that has no file.
    Path untitledExport_;
    Path path_;
    /// Unless it is told to, Save overwrites only a file that keeps the whole document.
    bool pathIsNative_ = false;
    /// It has been told to, and the file kept everything.
    bool savesBack_ = false;
    /// Nothing was left out in reading.
    bool readWhole_ = true;
    /// The format that the file holds. Empty if that is not known.
    std::string readAs_;
    /// The document came from a journal, and has not been saved since.
    bool recovered_ = false;
};

} // namespace tuff
