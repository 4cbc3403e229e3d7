#include "engine/core/text.hpp"
#include "engine/formats/export_settings.hpp"
#include "engine/formats/read_back.hpp"
#include "ui/editor/view_state.hpp"
#include "ui/shell/dialogs/dialogs.hpp"
#include "ui/shell/files/document_files.hpp"
#include "ui/shell/window/qt_text.hpp"
#include "ui/shell/window/worker_questions.hpp"

#include <QWidget>

namespace tuff {

/// One save, as its job sees it.
struct DocumentFiles::Saving {
    Document snapshot;
    SaveRequest request;
    /// The file is to hold nothing but what the window has read or written.
    bool onlyOwnWork = false;
    /// It would write what the window believes the file to hold.
    bool unchanged = false;

    // The job sets these.
    bool foundOthersWork = false;
    bool skipped = false;
    /// The file gives the whole document back.
    bool whole = true;
    std::optional<FileVersion> version;

    bool native() const { return request.format->name == nativeFormat; }

    Result<Warnings> run(KnownFile& known, const FormatRegistry& formats, QWidget& window,
                         Progress& progress) {
        request.mayReplace = [&](const std::vector<Path>&) -> Status {
            foundOthersWork = onlyOwnWork && known.path == request.path && known.holdsOthersWork();
            return foundOthersWork ? fail("another program has changed it") : Status();
        };
        // Also now, so that the question does not wait for a long write.
        TUFF_CHECK(request.mayReplace({}));
        skipped = unchanged && QFile::exists(pathToQt(request.path));
        if (skipped) {
            return Warnings();
        }
        if (!known.written && sameFile(known.path, request.path)) {
            request.keepVersion = VersionKind::Opened;
        }
        const AgreeToLosses agree = [&](const Warnings& losses) {
            whole = false;
            return askFromWorker<bool>(window, progress,
                                       [&window, name = fileNameOf(request.path), losses] {
                                           return askToWriteWithLosses(&window, "Save", name, losses);
                                       })
                .value_or(false);
        };
        TUFF_TRY(warnings, saveDocument(snapshot, request, progress, native() ? nullptr : agree));
        known.adopt(request.path);
        version = known.own;
        if (!native()) {
            readBack(formats, warnings, progress);
        }
        return warnings;
    }

    /// Only the file itself can tell what it has kept.
    void readBack(const FormatRegistry& formats, Warnings& warnings, Progress& progress) {
        const Result<std::vector<std::string>> missing =
            loadDocument(formats, request.path, progress, request.format)
                .and_then([&](const LoadedDocument& read) {
                    return whatIsMissing(snapshot, read.document, progress);
                });
        if (!missing) {
            warnings.push_back(fmt::format("could not check it ({})", missing.error().asWarning()));
        } else if (!missing->empty()) {
            warnings.push_back(fmt::format("only a .tuff file keeps {}", joinText(*missing, ", ")));
        }
        whole = whole && missing && missing->empty();
    }
};

const Format* DocumentFiles::foreignFormat() const {
    if (pathIsNative_ || !isAbsolute(path_)) {
        return nullptr;
    }
    const Format* format =
        readAs_.empty()
            ? formatForWriting(formats_, path_, editor_.document().store.current()).value_or(nullptr)
            : formats_.find(readAs_);
    // A picture was a source to convert. PVOX has options that only its user knows.
    const bool fit = format && isEditable(*format) && format->name != nativeFormat &&
                     format->extension == extensionOf(path_) && format->extension != ".png" &&
                     format->name != "pvox";
    return fit ? format : nullptr;
}

void DocumentFiles::save(Target target, const std::function<void()>& then) {
    if (!pending_.settle("Save")) {
        return;
    }
    const Format& native = *formats_.find(nativeFormat);
    FileKind kind{native.title, {native.extension}};
    if (const Format* foreign = foreignFormat()) {
        kind = {fmt::format("{} or {}", native.title, foreign->title),
                {native.extension, foreign->extension}};
    }
    const bool own = target == Target::OriginalFile ||
                     (target == Target::UsualFile && (pathIsNative_ || (savesBack_ && foreignFormat())));
    const int number = editor_.workspace.documentNumber();
    const std::optional<Path> path =
        own ? path_ : askFileToWrite(&window_, "Save", suggestion(native.extension), kind);
    if (path && number == editor_.workspace.documentNumber()) {
        pending_.afterLongJobs(
            "Save", [=, this] { write(*path, own ? Overwrite::OwnWork : Overwrite::Anything, then); });
    }
}

void DocumentFiles::write(const Path& path, Overwrite overwrite, const std::function<void()>& then) {
    const Format* foreign = foreignFormat();
    const bool native = !foreign || extensionOf(path) != foreign->extension;
    const auto saving =
        std::make_shared<Saving>(Saving{documentToSave(editor_),
                                        {path, native ? formats_.find(nativeFormat) : foreign},
                                        overwrite == Overwrite::OwnWork});
    const Document& snapshot = saving->snapshot;
    // A save of the view alone pushes no version out.
    const bool sameWork = saving->onlyOwnWork && !editor_.document().modified() && savesUnderWay_ == 0;
    saving->unchanged = sameWork && (!native || (snapshot.sameSelection(stored_.selected) &&
                                                 snapshot.workingState == stored_.workingState));
    saving->request.keepBackup = !sameWork;
    saving->request.keepVersion = sameWork ? std::nullopt : std::optional(VersionKind::Saved);
    ++savesUnderWay_;
    jobs_.add<Warnings>(
        [saving, known = watch_.known(), &formats = formats_, &window = window_](Progress& progress) {
            return saving->run(*known, formats, window, progress);
        },
        [=, this, number = editor_.workspace.documentNumber()](const Result<Warnings>& result) {
            --savesUnderWay_;
            const bool stillOpen = number == editor_.workspace.documentNumber();
            if (saving->foundOthersWork && stillOpen) {
                askAboutOthersWork(path, then);
                return;
            }
            if (saving->skipped) {
                editor_.workspace.messages.inform(fmt::format("{} has no changes to save", fileNameOf(path)));
            } else {
                reportWrite("saved", path, result);
            }
            if (result && stillOpen && !saving->skipped) {
                noteSaved(*saving);
            }
            if (result && then) {
                then();
            }
        });
}

void DocumentFiles::noteSaved(const Saving& saving) {
    const Path& path = saving.request.path;
    settings_.addRecentFile(path);
    // The first file of its own takes over what Quick Export writes. A copy of that file does not.
    if (const std::optional<SaveRequest> exported = lastExport(saving.snapshot, formats_);
        exported && !pathIsNative_ && exportsTo(exported->path)) {
        settings_.setExportTarget(exported->path, path);
    }
    // What a file could not keep is still unsaved.
    editor_.document().markSaved(saving.whole ? std::optional(saving.snapshot) : std::nullopt);
    stored_ = {selectionOnly(saving.snapshot), saving.snapshot.workingState, saving.version};
    path_ = path;
    pathIsNative_ = saving.native();
    savesBack_ = !saving.native() && saving.whole && readWhole_;
    recovered_ = false;
    untitledExport_.clear();
    watch_.noteWritten(path);
}

void DocumentFiles::askAboutOthersWork(const Path& path, const std::function<void()>& then) {
    editor_.input.finishGesture();
    const std::optional<std::string> choice = askToChoose(
        &window_,
        recovered_ ? fmt::format("Replace “{}” with the recovered work?", fileNameOf(path))
                   : fmt::format("Another program has changed “{}”. Replace it?", fileNameOf(path)),
        "What it holds now would be kept under File > Open Previous Version.", {"Replace", "Save As…"},
        Likeliest::Cancel);
    if (choice == "Replace") {
        write(path, Overwrite::Anything, then);
    } else if (choice) {
        save(Target::NewFile, then);
    }
}

bool DocumentFiles::exportsTo(const Path& path) const {
    return isAbsolute(path_) ? settings_.isExportTarget(path, path_) : path == untitledExport_;
}

void DocumentFiles::noteExported(const Path& path) {
    settings_.setExportTarget(path, isAbsolute(path_) ? path_ : Path());
    untitledExport_ = path;
    // The command line can then export in the same way.
    rememberWorkingState();
    if (sameFile(path, path_)) {
        // The file that held the document now holds an export of it.
        editor_.document().markSaved(std::nullopt);
    }
}

} // namespace tuff
