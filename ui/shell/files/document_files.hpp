#pragma once

#include "engine/formats/load.hpp"
#include "engine/formats/save.hpp"
#include "engine/storage/journal/journal_file.hpp"
#include "ui/modes/read_file/read_file_mode.hpp"
#include "ui/shell/files/file_watch.hpp"
#include "ui/shell/files/pending_edits.hpp"
#include "ui/shell/window/settings.hpp"

class QWidget;

namespace tuff {

struct ReadFile : LoadedDocument {
    /// What the file held just before it was read.
    std::optional<FileVersion> version;
    /// A word such as "salvaged", if the document is not what the file should hold.
    std::string makeshift;
    /// The working state from when the file was last closed.
    std::optional<Attachments> rememberedState;
};

/// Opens and saves one window's document, in the background. Nothing that fails or is cancelled
/// changes the open document.
class DocumentFiles {
public:
    /// What the files need of the application around them.
    struct Neighbours {
        /// Opens a window, and gives its files.
        std::function<DocumentFiles&()> newWindow;
        /// Gets a file that was to be opened, and turned out to be a picture.
        std::function<void(const Path&)> importPicture;
    };

    DocumentFiles(QWidget& window, Editor& editor, const FormatRegistry& formats, Settings& settings,
                  BackgroundJobs& jobs, Neighbours neighbours)
        : window_(window), editor_(editor), formats_(formats), settings_(settings), jobs_(jobs),
          neighbours_(std::move(neighbours)), watch_(editor, jobs, [this] { reload(); }) {}

    void addCommands();

    /// The file's name, or "Untitled".
    std::string name() const;
    Origin origin() const { return {path_, pathIsNative_, editor_.document().modified()}; }
    /// Whether a change on the disk is yet to be looked at.
    bool busy() const { return watch_.busy(); }
    /// An example opens as a copy, which Save never writes back. So does a backup.
    void open(const Path& path, bool example = false);
    /// Replaces the document with one from a journal. Save will ask before it replaces the original.
    void restore(const JournalState& state);
    /// Adds a file's layers to the open document. `place` has the arguments of import-model that say where.
    void importLayers(const Path& path, const Values& place = {});
    /// Reads a file in the background, after a form if its format has options. Errors are shown.
    void read(const Path& path, const char* verb, const std::function<void(const ReadFile&)>& use,
              const FileUse& shownAs = {}, const std::optional<Values>& arguments = {}) const;
    std::optional<Path> askForModel(const std::string& title) const;
    void showStartScreen();

    /// Where dialogs start, and the document's name there with another extension.
    Path folder() const;
    Path suggestion(const std::string& extension) const;
    /// Says how a write went. `verb` is such as "saved".
    void reportWrite(const std::string& verb, const Path& path, const Result<Warnings>& result) const;
    const PendingEdits& pending() const { return pending_; }
    /// What is known of the open file, for an export's job, which may write it.
    const std::shared_ptr<KnownFile>& known() const { return watch_.known(); }
    /// Whether the user has chosen that file for an export of this document.
    bool exportsTo(const Path& path) const;
    void noteExported(const Path& path);
    /// Keeps the working state for when the file is next opened. Call it before the window closes.
    void rememberWorkingState() const;
    /// Calls `proceed` once the document is saved, or the user has agreed to lose its changes.
    void onceSafeToDrop(const std::function<void()>& proceed);

private:
    /// `unappliedForm` counts as an unsaved change.
    void askBeforeDropping(const std::function<void()>& proceed, bool unappliedForm);
    void replace(Document document, const Path& path, bool native, const KnownFile& watched = {});
    void take(const Path& path, const ReadFile& file);
    /// Opens a document as unsaved work, under a name such as "house (salvaged).tuff".
    void takeCopy(const Document& document, const Path& original, std::string_view remark);
    void offerVersions(const Path& path) const;
    void reload();
    /// After a failure to read a file: offers what can be salvaged and its earlier versions, or shows the
    /// error.
    void offerRescue(const Path& path, const Error& error,
                     const std::function<void(const ReadFile&)>& use) const;

    static Document selectionOnly(const Document& document) {
        return {.selection = document.selection, .selectionLayer = document.selectionLayer};
    }
    struct Saving;
    enum class Target { UsualFile, NewFile, OriginalFile };
    void save(Target target, const std::function<void()>& then = {});
    enum class Overwrite { OwnWork, Anything };
    /// The format of the open file, if that is another program's and can be written over. Otherwise null.
    const Format* foreignFormat() const;
    /// Writes in that format if the path has its extension, and otherwise in Tuff's.
    void write(const Path& path, Overwrite overwrite, const std::function<void()>& then);
    void noteSaved(const Saving& saving);
    void askAboutOthersWork(const Path& path, const std::function<void()>& then);

    /// Shows an error, unless it is a cancel.
    void report(const std::string& headline, const Error& error) const;

    QWidget& window_;
    Editor& editor_;
    const FormatRegistry& formats_;
    Settings& settings_;
    BackgroundJobs& jobs_;
    Neighbours neighbours_;
    PendingEdits pending_{window_, editor_, jobs_};
    FileWatch watch_;
    /// The file as the window last read or wrote it, in what `modified` leaves out.
    struct {
        Document selected;
        Attachments workingState;
        std::optional<FileVersion> version;
    } stored_;
    int savesUnderWay_ = 0;
    /// The last export of a document that has no file.
    Path untitledExport_;
    Path path_;
    /// The file is a .tuff. Unless the user chooses Save Back, Save overwrites no other kind.
    bool pathIsNative_ = false;
    /// The user has chosen Save Back, and the file kept everything.
    bool savesBack_ = false;
    /// Nothing was left out in reading.
    bool readWhole_ = true;
    /// The format that the file holds. Empty if that is not known.
    std::string readAs_;
    /// The document came from a journal, and has not been saved since.
    bool recovered_ = false;
};

} // namespace tuff
