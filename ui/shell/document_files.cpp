#include "tuff/shell/document_files.hpp"

#include "tuff/formats/builtin_formats.hpp"
#include "tuff/formats/native/salvage.hpp"
#include "tuff/shell/dialogs.hpp"
#include "tuff/shell/qt_text.hpp"
#include "tuff/shell/resource_files.hpp"

#include <QDir>

namespace tuff {
namespace {

std::string fileNameOf(const Path& path) {
    return cleanText(path.filename().string());
}

/// "Exported a.vxl, but merged 2 layers into one".
std::string outcome(std::string_view verb, const Path& path, const Warnings& warnings) {
    return fmt::format("{} {}{}{}", verb, fileNameOf(path), warnings.empty() ? "" : ", but ",
                       joinText(warnings, "; "));
}

Notice::Kind kindOf(const Warnings& warnings) {
    return warnings.empty() ? Notice::Kind::Information : Notice::Kind::Problem;
}

bool isBackup(const Path& path) {
    return extensionOf(path) == backupExtension;
}

/// "house (salvaged).tuff".
Path copyName(Path path, std::string_view remark) {
    path = std::filesystem::absolute(isBackup(path) ? path.replace_extension() : path);
    return path.replace_filename(fmt::format("{} ({}).tuff", path.stem().string(), remark));
}

Failure othersWork() {
    return fail("another program has changed it");
}

} // namespace

void DocumentFiles::addCommands() {
    Commands& commands = bench_.commands;
    commands.add({"file.new", "New", {"Ctrl+N"}, [this] {
                      onceSafeToDrop([this] { replace(blankDocument(), {}, false); });
                  }});
    commands.add({"file.open", "Open…", {"Ctrl+O"}, [this] {
                      if (const std::optional<Path> path = askForModel("Open")) {
                          open(*path);
                      }
                  }});
    commands.add({"file.previous",
                  "Open Previous Version",
                  {},
                  [this] {
                      if (const Path backup = backupOf(path_); QFile::exists(pathToQt(backup))) {
                          open(backup);
                      } else {
                          bench_.inform(fmt::format(
                              "“{}” has no previous version; one is kept from each save over it", name()));
                      }
                  },
                  [this] { return pathIsNative_; }});
    commands.add({"file.import", "Import as Layers…", {}, [this] {
                      if (const std::optional<Path> path = askForModel("Import as Layers")) {
                          importLayers(*path);
                      }
                  }});
    commands.add({"file.save", "Save", {"Ctrl+S"}, [this] { save(false); }});
    commands.add({"file.save-as", "Save As…", {"Ctrl+Shift+S"}, [this] { save(true); }});
}

std::string DocumentFiles::name() const {
    return path_.empty() ? "Untitled" : fileNameOf(path_);
}

void DocumentFiles::showStartScreen() {
    StartScreen start;
    for (const Path& path : settings_.recentFiles()) {
        start.recent.push_back({fileNameOf(path), cleanText(path.string()), [this, path] { open(path); }});
    }
    for (const Path& path : resourceFiles("examples")) {
        start.examples.push_back({cleanText(path.stem().string()), "", [this, path] { open(path, true); }});
    }
    bench_.startScreen = std::move(start);
}

void DocumentFiles::read(const Path& path, const char* verb, const std::function<void(const ReadFile&)>& use,
                         const std::optional<Values>& arguments) const {
    const auto withOptions = std::make_shared<const Format*>();
    const auto ask = [=](const Format& format) -> Result<Values> {
        *withOptions = format.readParameters.empty() ? nullptr : &format;
        return *withOptions && !arguments ? fail("it needs options")
                                          : Result<Values>(arguments.value_or(Values()));
    };
    jobs_.add<ReadFile>(
        [&formats = formats_, path, ask](Progress& progress) -> Result<ReadFile> {
            progress.start("Reading");
            const std::optional<FileVersion> version = versionOf(path);
            TUFF_TRY(loaded, loadDocument(formats, path, progress, nullptr, ask));
            return ReadFile{std::move(loaded), version};
        },
        [=, this](const Result<ReadFile>& loaded) {
            if (loaded) {
                use(*loaded);
                return;
            }
            if (loaded.error().cause == notAModel().value().cause) {
                importPicture(path);
            } else if (!*withOptions || arguments) {
                offerRescue(path, loaded.error(), use);
            }
            // After an error or a cancel too, as other options may mend it.
            if (const Format* format = *withOptions) {
                bench_.openForm(
                    {.title = std::ranges::count(format->readParameters, "resolution", &Parameter::name) > 0
                                  ? "Voxelize mesh"
                                  : format->title,
                     .help = fileNameOf(path),
                     .acceptLabel = verb,
                     .parameters = format->readParameters,
                     .values = arguments.value_or(Values()),
                     .accept = [=, this](const Values& values) { read(path, verb, use, values); }});
            }
        });
}

void DocumentFiles::offerRescue(const Path& path, const Error& error,
                                const std::function<void(const ReadFile&)>& use) const {
    const std::string headline = fmt::format("“{}” could not be opened", fileNameOf(path));
    if (error.kind == Error::Kind::Cancelled || (extensionOf(path) != ".tuff" && !isBackup(path))) {
        report(headline, error);
        return;
    }
    const auto ask = [=, this](const Result<LoadedDocument>& salvaged) {
        std::string detail = cleanText(error.message()) + ".";
        std::vector<std::string> choices;
        if (salvaged) {
            choices.emplace_back("Salvage");
            detail +=
                salvaged->warnings.empty()
                    ? "\n\nAll of its layers are intact, and Tuff can salvage them into a copy."
                    : "\n\nTuff can salvage the rest into a copy, having:\n" + bulleted(salvaged->warnings);
        }
        if (QFile::exists(pathToQt(backupOf(path)))) {
            choices.emplace_back("Open Previous Version");
            detail += "\n\nThere is a backup of the version before it.";
        }
        if (choices.empty()) {
            report(headline, error);
            return;
        }
        viewport_.cancelGesture();
        const std::optional<std::string> choice =
            askToChoose(&window_, headline, detail, choices, Likeliest::FirstChoice);
        if (choice == "Salvage") {
            use({*salvaged, std::nullopt, "salvaged"});
        } else if (choice) {
            read(backupOf(path), "Open", [use](ReadFile file) {
                file.makeshift = file.makeshift.empty() ? "previous" : file.makeshift;
                use(file);
            });
        }
    };
    jobs_.add<LoadedDocument>(
        [&formats = formats_, path](Progress& progress) { return salvageFile(formats, path, progress); },
        ask);
}

void DocumentFiles::open(const Path& path, bool example) {
    if (extensionOf(path) == ".toml") {
        openRecipe(path);
        return;
    }
    // Asking comes after reading, so that a damaged file costs no question and no edit made meanwhile is
    // lost.
    read(path, "Open", [this, path, example](const ReadFile& file) {
        onceSafeToDrop([this, path, example, file = file] {
            example ? replace(file.document, path.filename(), false) : take(path, file);
        });
    });
}

void DocumentFiles::take(const Path& path, const ReadFile& file) {
    if (!file.makeshift.empty()) {
        replace(file.document, copyName(path, file.makeshift), false);
        bench_.document().markSaved(std::nullopt);
    } else if (isBackup(path)) {
        replace(file.document, copyName(path, "previous"), false);
    } else {
        const Path whole = std::filesystem::absolute(path);
        replace(file.document, whole, file.format->name == nativeFormat, {whole, file.version, file.version});
        settings_.addRecentFile(path);
    }
    if (!file.warnings.empty()) {
        bench_.inform(outcome("Opened", path, file.warnings), Notice::Kind::Problem);
    }
}

void DocumentFiles::restore(const JournalState& state) {
    replace(state.document, state.origin.path, state.origin.native);
    bench_.document().markSaved(std::nullopt);
    recovered_ = true;
    if (pathIsNative_) {
        jobs_.add<void>(
            [known = watch_.known(), path = path_](Progress&) {
                *known = {path, std::nullopt, versionOf(path)};
                return Status();
            },
            [](const Status&) {});
        watch_.noteWritten(path_);
    }
}

void DocumentFiles::reload() {
    read(path_, "Reload", [this, path = path_, number = bench_.documentNumber()](const ReadFile& file) {
        if (number != bench_.documentNumber() || path != path_) {
            return;
        }
        viewport_.cancelGesture();
        bench_.cancelForm();
        const Status status =
            bench_.document().store.begin().and_then([&](DocumentStore::Transaction change) {
                change.document = file.document;
                return change.commit("Reload");
            });
        if (!status) {
            bench_.complain(status.error());
            return;
        }
        if (file.makeshift.empty()) {
            bench_.document().markSaved(file.document);
            watch_.follow({path, file.version, file.version});
        }
        bench_.inform(outcome("Reloaded", path, file.warnings), kindOf(file.warnings));
    });
}

void DocumentFiles::importLayers(const Path& path) {
    read(path, "Import", [this, path, number = bench_.documentNumber()](const LoadedDocument& file) {
        if (number != bench_.documentNumber()) {
            return;
        }
        OperationCall call = bench_.callOf("import-model", {{"own_size", file.format->name == nativeFormat}});
        call.supply = Shared(Supply{.model = {{cleanText(path.stem().string()), file.document}}});
        bench_.cancelForm();
        bench_.document().runner.afterJobs([this, call] { bench_.run(call); });
        if (!file.warnings.empty()) {
            bench_.inform(outcome("Imported", path, file.warnings), Notice::Kind::Problem);
        }
    });
}

void DocumentFiles::onceSafeToDrop(const std::function<void()>& proceed) {
    viewport_.cancelGesture();
    const bool unsaved = bench_.document().modified() || bench_.document().runner.hasJobs();
    const UnsavedChoice choice = unsaved ? askAboutUnsaved(&window_, name()) : UnsavedChoice::Discard;
    if (choice == UnsavedChoice::Discard) {
        proceed();
    } else if (choice == UnsavedChoice::Save) {
        // The user may go on editing while the file is written.
        save(false, [this, proceed] { onceSafeToDrop(proceed); });
    }
}

void DocumentFiles::replace(Document document, const Path& path, bool native, const KnownFile& watched) {
    bench_.replaceDocument(std::move(document));
    watch_.follow(watched);
    recovered_ = false;
    path_ = path;
    pathIsNative_ = native;
}

std::optional<Path> DocumentFiles::askForModel(const std::string& title) const {
    std::vector<FileKind> kinds{{"Models", readableExtensions(formats_)}};
    for (const Format& format : formats_) {
        if (format.read) {
            kinds.push_back({format.title, {format.extension}});
        }
    }
    return askFileToOpen(&window_, title, folder(), kinds);
}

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

Path DocumentFiles::folder() const {
    const std::vector<Path> recent = path_.has_parent_path() ? std::vector{path_} : settings_.recentFiles();
    return recent.empty() ? toPath(QDir::currentPath()) : recent.front().parent_path();
}

Path DocumentFiles::suggestion(const std::string& extension) const {
    return folder() / ((path_.empty() ? "Untitled" : path_.stem().string()) + extension);
}

void DocumentFiles::reportWrite(const std::string& verb, const Path& path,
                                const Result<Warnings>& result) const {
    if (result) {
        bench_.inform(outcome(capitalised(verb), path, *result), kindOf(*result));
    } else {
        report(fmt::format("“{}” could not be {}", fileNameOf(path), verb), result.error());
    }
}

void DocumentFiles::report(const std::string& headline, const Error& error) const {
    if (error.kind != Error::Kind::Cancelled) {
        viewport_.cancelGesture();
        showError(&window_, headline, error);
    }
}

} // namespace tuff
