#include "ui/shell/files/document_export.hpp"

#include "engine/formats/export_settings.hpp"
#include "ui/editor/view_state.hpp"
#include "ui/modes/export/enter_export.hpp"
#include "ui/shell/dialogs/dialogs.hpp"
#include "ui/shell/window/qt_text.hpp"
#include "ui/shell/window/worker_questions.hpp"

#include <QWidget>

namespace tuff {

namespace {

std::vector<std::string> fileNamesOf(const std::vector<Path>& paths) {
    std::vector<std::string> names(paths.size());
    std::ranges::transform(paths, names.begin(), fileNameOf);
    return names;
}

} // namespace

Command DocumentExport::commandFor(const Format& format) {
    return {"export." + format.name,
            fmt::format("Export {} ({})…", format.title, format.extension),
            {},
            [this, &format] {
                enterExport(host_.editor,
                            {&format, rememberedOptions(documentToSave(host_.editor), format),
                             std::bind_front(&DocumentExport::askForFile, this, std::cref(format))},
                            [this] { return host_.files.pending().settle("Export"); });
            }};
}

void DocumentExport::addCommands() {
    Commands& commands = host_.editor.workspace.commands;
    for (const Format& format : formats_) {
        if (format.write && format.name != nativeFormat) {
            commands.add(commandFor(format));
        }
    }
    commands.add({"file.export-again", "Quick Export", {"Ctrl+E"}, [this] { exportAgain(); }});
}

std::optional<SaveRequest> DocumentExport::last() const {
    return lastExport(documentToSave(host_.editor), formats_);
}

bool DocumentExport::askForFile(const Format& format, const Values& options) {
    // The document's own name with ".png" is likely to be the sprite that it was made from.
    const std::string lastWord = format.name.substr(format.name.rfind('-') + 1);
    const std::string ending = (format.extension == ".png" ? "-" + lastWord : "") + format.extension;
    const std::optional<SaveRequest> before = last();
    const std::optional<Path> path =
        askFileToWrite(&host_.window, "Export",
                       before && before->format == &format ? before->path : host_.files.suggestion(ending),
                       {format.title, {format.extension}});
    if (!path) {
        return false;
    }
    start({*path, &format, options}, Naming::ChosenNow);
    return true;
}

void DocumentExport::exportAgain() {
    const std::optional<SaveRequest> request = last();
    if (const Mode* mode = host_.editor.modes.modal(); mode && mode->pending() == Mode::Pending::Export) {
        host_.editor.modes.commit();
    } else if (!request) {
        host_.editor.workspace.commands.find("export.glb")->run();
    } else if (!host_.files.pending().settle("Export")) {
        return;
    } else if (host_.files.exportsTo(request->path)) {
        start(*request, Naming::Remembered);
    } else {
        // A copy, or someone else's document, must not choose which file is overwritten.
        askForFile(*request->format, request->arguments);
    }
}

bool DocumentExport::agreesTo(const Warnings& losses, const Path& path, Progress& progress) {
    return askFromWorker<bool>(
               host_.window, progress,
               [this, asked = std::pair(path, losses)] {
                   if (agreed_ != asked &&
                       askToWriteWithLosses(&host_.window, "Export", fileNameOf(asked.first), asked.second)) {
                       agreed_ = asked;
                   }
                   return agreed_ == asked;
               })
        .value_or(false);
}

bool DocumentExport::agreesToReplace(const std::vector<Path>& sideFiles, Progress& progress) const {
    return askFromWorker<bool>(host_.window, progress,
                               [this, names = fileNamesOf(sideFiles)] {
                                   return askToReplace(&host_.window,
                                                       "This export would also replace " +
                                                           countOf(names.size(), "file") + " of yours",
                                                       names);
                               })
        .value_or(false);
}

bool DocumentExport::agreesToLoseChanges(const Path& path, Progress& progress) const {
    const std::optional<FileVersion> found = versionOf(path);
    return !found || askFromWorker<bool>(host_.window, progress, [this, path, hash = found->contentHash] {
                         return settings_.exportedHash(path).value_or(hash) == hash ||
                                askToReplace(&host_.window, "Another program has changed the last export",
                                             {fileNameOf(path)});
                     }).value_or(false);
}

Result<DocumentExport::Exported> DocumentExport::write(const Job& job, Progress& progress) {
    SaveRequest request = job.request;
    const bool overOpenFile = sameFile(request.path, job.known->path);
    if (overOpenFile) {
        request.keepVersion = job.known->written ? VersionKind::Saved : VersionKind::Opened;
    }
    const bool newTarget = job.newTarget && !overOpenFile;
    Exported exported;
    request.mayReplace = [&](const std::vector<Path>& files) {
        exported.files = files;
        // At a new name, even files that Tuff wrote are those of another export.
        std::vector<Path> inTheWay;
        std::ranges::copy_if(files, std::back_inserter(inTheWay), [&](const Path& file) {
            return newTarget && file != request.path && QFile::exists(pathToQt(file));
        });
        if ((job.naming == Naming::Remembered && !agreesToLoseChanges(request.path, progress)) ||
            (!inTheWay.empty() && !agreesToReplace(inTheWay, progress))) {
            progress.cancel();
        }
        return progress.status();
    };
    request.agreeToReplace = [&](const std::vector<Path>& files) {
        return newTarget || agreesToReplace(files, progress);
    };
    TUFF_CHECK(saveDocument(job.snapshot, request, progress, [&](const Warnings& losses) {
        return agreesTo(losses, request.path, progress);
    }));
    if (overOpenFile) {
        job.known->adopt(job.known->path);
    }
    exported.version = versionOf(request.path);
    return exported;
}

void DocumentExport::start(const SaveRequest& request, Naming naming) {
    rememberOptions(host_.editor.document().workingState, request);
    host_.files.pending().afterLongJobs("Export", [=, this] {
        const Job job{host_.editor.document().store.current(), request, naming,
                      !host_.files.exportsTo(request.path), host_.files.known()};
        host_.jobs.add<Exported>(
            [this, job](Progress& progress) { return write(job, progress); },
            [=, this, number = host_.editor.workspace.documentNumber()](Result<Exported> exported) {
                if (!exported) {
                    host_.files.reportWrite("exported", request.path, Failure(exported.error()));
                    return;
                }
                if (const std::optional<FileVersion>& version = exported->version) {
                    settings_.setExportedHash(request.path, version->contentHash);
                }
                if (number == host_.editor.workspace.documentNumber()) {
                    rememberExport(host_.editor.document().workingState, request);
                    host_.files.noteExported(request.path);
                }
                // The user has agreed to what it could not keep, and needs to know which files to ship.
                std::vector<Path>& files = exported->files;
                std::ranges::sort(files, {},
                                  [&](const Path& file) { return std::pair(file != request.path, file); });
                host_.editor.workspace.messages.inform(
                    "Exported " +
                    (files.size() > 4 ? countOf(files.size(), "file") : joinText(fileNamesOf(files), ", ")));
            });
    });
}

} // namespace tuff
