#include "ui/shell/files/document_files.hpp"

#include "engine/document/working_state.hpp"
#include "engine/formats/export_settings.hpp"
#include "engine/formats/remembered_states.hpp"
#include "engine/platform/process.hpp"
#include "engine/sprite/links/link.hpp"
#include "ui/editor/view_state.hpp"
#include "ui/shell/dialogs/dialogs.hpp"
#include "ui/shell/window/qt_text.hpp"
#include "ui/shell/window/resource_files.hpp"

#include <QDir>

namespace tuff {
namespace {

/// "Exported a.vxl, but merged 2 layers into one".
std::string outcome(std::string_view verb, const Path& path, const Warnings& warnings) {
    return fmt::format("{} {}{}{}", verb, fileNameOf(path), warnings.empty() ? "" : ", but ",
                       describeWarnings(warnings));
}

Notice::Kind kindOf(const Warnings& warnings) {
    return warnings.empty() ? Notice::Kind::Information : Notice::Kind::Problem;
}

/// For a document that has no file: that of its last export, or of the picture that it was made from.
Path nameInUse(const Document& document, const FormatRegistry& formats) {
    if (const std::optional<SaveRequest> exported = lastExport(document, formats)) {
        return exported->path;
    }
    const std::optional<SpriteLink> link =
        document.layers.empty() ? std::nullopt : SpriteLink::of(*document.layers.back());
    return link ? link->files.at(PictureRole::Main) : "Untitled";
}

/// By its content, as several formats share an extension. Empty if that says nothing.
std::string formatNameOf(const Path& path, const FormatRegistry& formats) {
    const Bytes bytes = readFile(path).value_or(Bytes());
    const auto found = std::ranges::find_if(formats, [&](const Format& format) {
        return !bytes.empty() && format.recognises && format.recognises(Source(path, bytes));
    });
    return found == formats.end() ? "" : found->name;
}

bool isBackup(const Path& path) {
    return extensionOf(path) == backupExtension;
}

/// Where the game keeps its worlds, if it is installed.
Path folderOfWorlds(const Path& otherwise) {
    return isFolder(minecraftSavesFolder()) ? minecraftSavesFolder() : otherwise;
}

/// "house (salvaged).tuff".
Path copyName(Path path, std::string_view remark) {
    path = absolutePath(isBackup(path) ? path.replace_extension() : path);
    return path.replace_filename(fmt::format("{} ({}).tuff", utf8Of(path.stem()), remark));
}

} // namespace

void DocumentFiles::addCommands() {
    Commands& commands = editor_.workspace.commands;
    commands.add({"file.new", "New", {"Ctrl+N"}, [this] {
                      onceSafeToDrop([this] { replace(blankDocument(), {}, false); });
                  }});
    commands.add({"file.open", "Open…", {"Ctrl+O"}, [this] {
                      if (const std::optional<Path> path = askForModel("Open")) {
                          open(*path);
                      }
                  }});
    commands.add({"file.open-world", "Open Minecraft World…", {}, [this] {
                      if (const std::optional<Path> path =
                              askFileToOpen(&window_, "Open the level.dat of a World",
                                            folderOfWorlds(folder()), {{"Minecraft world", {".dat"}}})) {
                          open(*path);
                      }
                  }});
    commands.add({"file.previous",
                  "Open Previous Version…",
                  {},
                  [this] { offerVersions(path_); },
                  {{[this] { return pathIsNative_ || foreignFormat(); },
                    "Only a file that Tuff saves has a previous version"}}});
    commands.add({"file.import", "Import as Layers…", {}, [this] {
                      if (const std::optional<Path> path = askForModel("Import as Layers")) {
                          importLayers(*path);
                      }
                  }});
    commands.add({"file.save", "Save", {"Ctrl+S"}, [this] { save(Target::UsualFile); }});
    commands.add({"file.save-as", "Save As…", {"Ctrl+Shift+S"}, [this] { save(Target::NewFile); }});
    commands.add({"file.save-back",
                  "Save Back to Original File",
                  {"Ctrl+Alt+S"},
                  [this] { save(Target::OriginalFile); },
                  {{[this] { return foreignFormat() != nullptr; },
                    "This is for an opened MagicaVoxel, Qubicle or other file that Tuff can write again"}}});
}

std::string DocumentFiles::name() const {
    return path_.empty() ? "Untitled" : fileNameOf(path_);
}

void DocumentFiles::showStartScreen() {
    StartScreen start;
    for (const Path& path : settings_.recentFiles()) {
        start.recent.push_back({fileNameOf(path), cleanText(utf8Of(path)), [this, path] { open(path); }});
    }
    for (const Path& path : resourceFiles("examples")) {
        start.examples.push_back({cleanText(utf8Of(path.stem())), "", [this, path] { open(path, true); }});
    }
    editor_.workspace.messages.startScreen = std::move(start);
}

void DocumentFiles::open(const Path& path, bool example) {
    if (const auto opener = editor_.fileOpeners.find(extensionOf(path));
        opener != editor_.fileOpeners.end()) {
        opener->second(path);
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
    if (!file.makeshift.empty() || isBackup(path)) {
        takeCopy(file.document, path, file.makeshift.empty() ? "previous" : file.makeshift);
    } else {
        const Path whole = absolutePath(path);
        Document document = file.document;
        document.workingState = file.rememberedState.value_or(document.workingState);
        replace(document, whole, file.format->name == nativeFormat, {whole, file.version, file.version});
        stored_ = {selectionOnly(document), file.document.workingState, file.version};
        // The view that it opens with is no change.
        const std::string view(viewAttachment);
        stored_.workingState[view] = workingStateOf(editor_).at(view);
        readAs_ = file.format->name;
        readWhole_ = file.warnings.empty();
        settings_.addRecentFile(path);
    }
    if (!file.warnings.empty()) {
        editor_.workspace.messages.inform(outcome("Opened", path, file.warnings), Notice::Kind::Problem);
    }
}

void DocumentFiles::takeCopy(const Document& document, const Path& original, std::string_view remark) {
    replace(document, copyName(original, remark), false);
    editor_.document().markSaved(std::nullopt);
}

void DocumentFiles::rememberWorkingState() const {
    // Even a state that the file holds too must replace one that was remembered before.
    if (stored_.version) {
        rememberState(path_, stored_.version->contentHash, workingStateOf(editor_));
    }
}

void DocumentFiles::restore(const JournalState& state) {
    replace(state.document, state.origin.path, state.origin.native);
    editor_.document().markSaved(std::nullopt);
    recovered_ = true;
    if (pathIsNative_ || foreignFormat()) {
        jobs_.add<std::string>(
            [known = watch_.known(), path = path_, native = pathIsNative_, &formats = formats_](Progress&) {
                *known = {path, std::nullopt, versionOf(path)};
                return native ? "" : formatNameOf(path, formats);
            },
            [this, number = editor_.workspace.documentNumber()](const Result<std::string>& format) {
                readAs_ = number == editor_.workspace.documentNumber() ? format.value_or("") : readAs_;
            });
        watch_.noteWritten(path_);
    }
}

void DocumentFiles::reload() {
    read(path_, "Reload",
         [this, path = path_, number = editor_.workspace.documentNumber()](const ReadFile& file) {
             if (number != editor_.workspace.documentNumber() || path != path_) {
                 return;
             }
             editor_.workspace.interruptPreview();
             const Status status =
                 editor_.document().store.begin().and_then([&](DocumentStore::Transaction change) {
                     change.document = file.document;
                     return change.commit("Reload");
                 });
             if (!status) {
                 editor_.workspace.messages.report(status.error());
                 return;
             }
             if (file.makeshift.empty()) {
                 editor_.document().markSaved(file.document);
                 stored_.selected = selectionOnly(file.document);
                 stored_.version = file.version;
                 watch_.follow({path, file.version, file.version});
             }
             editor_.workspace.messages.inform(outcome("Reloaded", path, file.warnings),
                                               kindOf(file.warnings));
         });
}

void DocumentFiles::importLayers(const Path& path, const Values& place) {
    read(path, "Import",
         [this, path, place, number = editor_.workspace.documentNumber()](const LoadedDocument& file) {
             if (number != editor_.workspace.documentNumber()) {
                 return;
             }
             OperationCall call = editor_.views.active().callOf("import-model", place);
             call.arguments["own_size"] = file.statesVoxelSize;
             call.input = Shared(OperationInput{.model = {{cleanText(utf8Of(path.stem())), file.document}}});
             editor_.workspace.runAfterJobs(std::move(call));
             if (!file.warnings.empty()) {
                 editor_.workspace.messages.inform(outcome("Imported", path, file.warnings),
                                                   Notice::Kind::Problem);
             }
         },
         {.added = true, .place = place});
}

void DocumentFiles::onceSafeToDrop(const std::function<void()>& proceed) {
    const Mode* mode = editor_.modes.modal();
    askBeforeDropping(proceed, mode && mode->edited() && mode->pending() == Mode::Pending::Edit);
}

void DocumentFiles::askBeforeDropping(const std::function<void()>& proceed, bool unappliedForm) {
    editor_.input.finishGesture();
    const bool unsaved =
        unappliedForm || editor_.document().modified() || editor_.document().runner.hasJobs();
    const UnsavedChoice choice = unsaved ? askAboutUnsaved(&window_, name()) : UnsavedChoice::Discard;
    if (choice == UnsavedChoice::Discard) {
        proceed();
    } else if (choice == UnsavedChoice::Save) {
        // The user may go on editing while the file is written.
        save(Target::UsualFile, [this, proceed] { askBeforeDropping(proceed, false); });
    }
}

void DocumentFiles::replace(Document document, const Path& path, bool native, const KnownFile& watched) {
    rememberWorkingState();
    editor_.workspace.replaceDocument(std::move(document));
    stored_ = {};
    untitledExport_.clear();
    watch_.follow(watched);
    recovered_ = savesBack_ = false;
    readWhole_ = true;
    readAs_.clear();
    path_ = path;
    pathIsNative_ = native;
}

Path DocumentFiles::folder() const {
    const std::vector<Path> recent = path_.has_parent_path() ? std::vector{path_} : settings_.recentFiles();
    return recent.empty() ? toPath(QDir::currentPath()) : recent.front().parent_path();
}

Path DocumentFiles::suggestion(const std::string& extension) const {
    const Path known = path_.empty() ? nameInUse(documentToSave(editor_), formats_) : path_;
    const Path named = folder() / (utf8Of(known.stem()) + extension);
    // An export must not offer to replace the mesh or the model that was opened.
    return named == path_ && !pathIsNative_ && extension != ".tuff"
               ? folder() / (utf8Of(known.stem()) + "-export" + extension)
               : named;
}

void DocumentFiles::reportWrite(const std::string& verb, const Path& path,
                                const Result<Warnings>& result) const {
    if (result) {
        editor_.workspace.messages.inform(outcome(capitalised(verb), path, *result), kindOf(*result));
    } else {
        report(fmt::format("“{}” could not be {}", fileNameOf(path), verb), result.error());
    }
}

void DocumentFiles::report(const std::string& headline, const Error& error) const {
    if (error.kind != Error::Kind::Cancelled) {
        editor_.input.finishGesture();
        showError(&window_, headline, error);
    }
}

} // namespace tuff
