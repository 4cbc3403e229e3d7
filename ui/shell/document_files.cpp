#include "tuff/shell/document_files.hpp"

#include "tuff/formats/builtin_formats.hpp"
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

void DocumentFiles::read(const Path& path, const char* verb,
                         const std::function<void(const LoadedDocument&)>& use,
                         const std::optional<Values>& arguments) const {
    const auto withOptions = std::make_shared<const Format*>();
    const auto ask = [=](const Format& format) -> Result<Values> {
        *withOptions = format.readParameters.empty() ? nullptr : &format;
        return *withOptions && !arguments ? fail("it needs options")
                                          : Result<Values>(arguments.value_or(Values()));
    };
    jobs_.add<LoadedDocument>(
        [&formats = formats_, path, ask](Progress& progress) {
            return loadDocument(formats, path, progress, nullptr, ask);
        },
        [=, this](const Result<LoadedDocument>& loaded) {
            if (loaded) {
                use(*loaded);
                return;
            }
            if (loaded.error().cause == notAModel().value().cause) {
                importPicture(path);
            } else if (!*withOptions || arguments) {
                report(fmt::format("“{}” could not be opened", fileNameOf(path)), loaded.error());
            }
            // After an error or a cancel too, as other options may mend it.
            if (const Format* format = *withOptions) {
                bench_.openForm(
                    {.title = "Voxelize mesh",
                     .help = fileNameOf(path),
                     .acceptLabel = verb,
                     .parameters = format->readParameters,
                     .values = arguments.value_or(Values()),
                     .accept = [=, this](const Values& values) { read(path, verb, use, values); }});
            }
        });
}

void DocumentFiles::open(const Path& path, bool example) {
    // Asking comes after reading, so that a damaged file costs no question and no edit made meanwhile is
    // lost.
    read(path, "Open", [this, path, example](const LoadedDocument& file) {
        onceSafeToDrop([this, path, example, file] {
            if (example) {
                replace(file.document, path.filename(), false);
                return;
            }
            replace(file.document, std::filesystem::absolute(path), file.format->name == nativeFormat);
            settings_.addRecentFile(path);
            if (!file.warnings.empty()) {
                bench_.inform(outcome("Opened", path, file.warnings), Notice::Kind::Problem);
            }
        });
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

void DocumentFiles::replace(Document document, const Path& path, bool native) {
    bench_.replaceDocument(std::move(document));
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
    const std::optional<Path> path = pathIsNative_ && !askForName
                                         ? path_
                                         : askFileToWrite(&window_, "Save", suggestion(format.extension),
                                                          {format.title, {format.extension}});
    if (!path) {
        return;
    }
    // What is on the screen is what is saved, so a form that is being previewed is applied too.
    const Document snapshot = bench_.document().store.shown();
    if (bench_.form() && snapshot != bench_.document().store.current()) {
        bench_.acceptForm();
    }
    jobs_.add<Warnings>([snapshot, request = SaveRequest{*path, &format}](
                            Progress& progress) { return saveDocument(snapshot, request, progress); },
                        [this, snapshot, then, file = *path,
                         number = bench_.documentNumber()](const Result<Warnings>& result) {
                            reportWrite("saved", file, result);
                            if (!result) {
                                return;
                            }
                            settings_.addRecentFile(file);

                            if (number == bench_.documentNumber()) {
                                bench_.document().markSaved(snapshot);
                                path_ = file;
                                pathIsNative_ = true;
                            }
                            if (then) {
                                then();
                            }
                        });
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
