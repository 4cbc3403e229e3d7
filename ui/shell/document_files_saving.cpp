#include "tuff/shell/dialogs.hpp"
#include "tuff/shell/document_files.hpp"
#include "tuff/shell/qt_text.hpp"

namespace tuff {
namespace {

Failure othersWork() {
    return fail("another program has changed it");
}

} // namespace

void DocumentFiles::save(bool askForName, const std::function<void()>& then) {
    const Format& format = *formats_.find(nativeFormat);
    if (pathIsNative_ && !askForName) {
        write(path_, Overwrite::OwnWork, then);
    } else if (const std::optional<Path> path = askFileToWrite(&window_, "Save", suggestion(format.extension),
                                                               {format.title, {format.extension}})) {
        write(*path, Overwrite::Anything, then);
    }
}

void DocumentFiles::write(const Path& path, Overwrite overwrite, const std::function<void()>& then) {
    // What is on the screen is what is saved, so a form that is being previewed is applied too.
    const Document snapshot = bench_.document().store.shown();
    if (bench_.form() && snapshot != bench_.document().store.current()) {
        bench_.acceptForm();
    }
    const std::shared_ptr<KnownFile> known = watch_.known();
    const SaveRequest request{
        .path = path, .format = formats_.find(nativeFormat), .keepBackup = true, .mayReplace = [=] {
            return overwrite == Overwrite::OwnWork && known->path == path && known->holdsOthersWork()
                       ? othersWork()
                       : Status();
        }};
    const auto work = [=](Progress& progress) -> Result<Warnings> {
        // Also now, so that the question does not wait for a long write.
        TUFF_CHECK(request.mayReplace());
        TUFF_TRY(warnings, saveDocument(snapshot, request, progress));
        known->adopt(path);
        return warnings;
    };
    jobs_.add<Warnings>(work, [=, this, snapshot = snapshot,
                               number = bench_.documentNumber()](const Result<Warnings>& result) {
        const bool stillOpen = number == bench_.documentNumber();
        if (!result && result.error().cause == othersWork().value().cause && stillOpen) {
            askAboutOthersWork(path, then);
            return;
        }
        reportWrite("saved", path, result);
        if (!result) {
            return;
        }
        settings_.addRecentFile(path);
        if (stillOpen) {
            bench_.document().markSaved(snapshot);
            path_ = path;
            pathIsNative_ = true;
            recovered_ = false;
            watch_.noteWritten(path);
        }
        if (then) {
            then();
        }
    });
}

void DocumentFiles::askAboutOthersWork(const Path& path, const std::function<void()>& then) {
    viewport_.cancelGesture();
    const std::optional<std::string> choice = askToChoose(
        &window_,
        recovered_ ? fmt::format("Replace “{}” with the recovered work?", fileNameOf(path))
                   : fmt::format("Another program has changed “{}”. Replace it?", fileNameOf(path)),
        fmt::format("What it holds now would be kept as “{}”.", fileNameOf(backupOf(path))),
        {"Replace", "Save As…"}, Likeliest::Cancel);
    if (choice == "Replace") {
        write(path, Overwrite::Anything, then);
    } else if (choice) {
        save(true, then);
    }
}

std::function<void(const Path&)> DocumentFiles::ownWriteNoter() const {
    return [known = watch_.known()](const Path& path) {
        if (std::error_code error; std::filesystem::equivalent(path, known->path, error)) {
            known->adopt(known->path);
        }
    };
}

} // namespace tuff
