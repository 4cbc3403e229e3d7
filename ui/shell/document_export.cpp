#include "ui/shell/document_export.hpp"

#include "engine/core/arguments.hpp"
#include "engine/formats/export_settings.hpp"
#include "engine/formats/meshes/breakable_formats.hpp"
#include "ui/shell/dialogs.hpp"
#include "ui/shell/qt_text.hpp"
#include "ui/shell/worker_questions.hpp"
#include "ui/viewport/breaking/break_form.hpp"

#include <QWidget>

namespace tuff {

namespace {

constexpr const char* exportLabel = "Export…";

using WriteTimes = std::map<Path, std::filesystem::file_time_type>;

/// Of the other files in its folder whose names start as a file's does.
WriteTimes namesakesOf(const Path& path) {
    WriteTimes times;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(path.parent_path(), error), end; entry != end;
         entry.increment(error)) {
        if (entry->path() != path && entry->path().filename().string().starts_with(path.stem().string())) {
            times[entry->path()] = entry->last_write_time(error);
        }
    }
    return times;
}

/// The files that are named as those of layers or of levels of detail are, of which a file dialog knows
/// nothing.
std::vector<std::string> othersAtRisk(const SaveRequest& request) {
    const std::optional<AssetKind> kind = request.format->assetKind;
    const AssetOptions options =
        kind ? assetOptions(*kind, request.arguments).value_or(AssetOptions()) : AssetOptions();
    const std::string start = request.path.stem().string() + (options.splitLayers ? "_" : "_LOD");
    std::vector<std::string> names;
    for (const auto& [file, time] :
         options.splitLayers || options.lods > 0 ? namesakesOf(request.path) : WriteTimes()) {
        if (file.filename().string().starts_with(start) && file.extension() == request.path.extension()) {
            names.push_back(fileNameOf(file));
        }
    }
    return names;
}

Form formFor(const Format& format, Workbench& bench, Values options) {
    if (isBreakable(format)) {
        bench.cancelForm();
        return breakableExportForm(bench, std::move(options));
    }
    return format.assetKind ? meshExportForm(*format.assetKind, std::move(options))
                            : Form{.parameters = format.writeParameters, .values = std::move(options)};
}

} // namespace

Command DocumentExport::commandFor(const Format& format) {
    return {"export." + format.name,
            fmt::format("Export {} ({})…", format.title, format.extension),
            {},
            [this, &format] {
                const std::optional<SaveRequest> before = last();
                askForOptions(format,
                              before && before->format == &format
                                  ? before->arguments
                                  : rememberedOptions(host_.bench.document().store.current(), format));
            }};
}

void DocumentExport::addCommands() {
    Commands& commands = host_.bench.commands;
    for (const Format& format : formats_) {
        if (format.write && format.name != nativeFormat) {
            commands.add(commandFor(format));
        }
    }
    commands.add({"file.export-again", "Quick Export", {"Ctrl+E"}, [this] { exportAgain(); }});
}

std::optional<SaveRequest> DocumentExport::last() const {
    // A plugin's format may have been reloaded since.
    return last_ && last_->first == host_.bench.documentNumber() &&
                   formats_.find(last_->second.format->name) == last_->second.format
               ? last_->second
               : lastExport(host_.bench.document().store.current(), formats_);
}

void DocumentExport::askForOptions(const Format& format, Values options) {
    if (format.writeParameters.empty()) {
        askForFile(format, {});
        return;
    }
    Form form = formFor(format, host_.bench, std::move(options));
    form.title = "Export " + format.title;
    form.acceptLabel = exportLabel;
    form.labels = {{"preset", "Engine"},
                   {"preset.none", "Any"},
                   {"pivot.authored", "As modelled"},
                   {"collider.boxes", "Fitted boxes"},
                   {"collider.box", "One box"},
                   {"element_size", "Voxel bytes"}};
    form.accept = [this, &format](const Values& values) {
        const Status sound = format.assetKind
                                 ? assetOptions(*format.assetKind, values).map([](const AssetOptions&) {})
                                 : Status();
        if (!sound) {
            host_.bench.complain(sound.error());
        }
        if (!sound || !askForFile(format, valuesFor(format.writeParameters, values))) {
            askForOptions(format, values);
        }
    };
    host_.bench.openForm(std::move(form));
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
    const SaveRequest request{*path, &format, options};
    if (const std::vector<std::string> others = othersAtRisk(request);
        !others.empty() &&
        !askToReplace(&host_.window, "This export may replace " + countOf(others.size(), "file"), others)) {
        return false;
    }
    start(request);
    return true;
}

void DocumentExport::exportAgain() {
    const std::optional<SaveRequest> request = last();
    if (const Form* form = host_.bench.form(); form && form->acceptLabel == exportLabel) {
        host_.bench.acceptForm();
    } else if (!request) {
        host_.bench.commands.find("export.glb")->run();
    } else if (settings_.isExportTarget(request->path, host_.files.savedAs())) {
        start(*request);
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

void DocumentExport::start(const SaveRequest& request) {
    last_.emplace(host_.bench.documentNumber(), request);
    DocumentStore& store = host_.bench.document().store;
    settings_.setExportTarget(request.path, host_.files.savedAs());
    // The record can wait for the next export if an edit holds the document, or if it would end the redo
    // list.
    if (Result<DocumentStore::Transaction> change = store.begin(); change && !store.history().nextRedo()) {
        const bool unchanged = !host_.bench.document().modified();
        rememberExport(change->document, request);
        std::ignore = change->commit("Export settings");
        // Without a .tuff file to keep them in, they are no reason to ask before closing.
        if (unchanged && host_.files.savedAs().empty()) {
            host_.bench.document().markSaved(store.current());
        }
    }
    using Written = std::vector<std::string>;
    host_.jobs.add<Written>(
        [this, snapshot = store.shown(), request = request,
         noteWrite = host_.files.ownWriteNoter()](Progress& progress) -> Result<Written> {
            WriteTimes before = namesakesOf(request.path);
            TUFF_CHECK(saveDocument(snapshot, request, progress, [&](const Warnings& losses) {
                return agreesTo(losses, request.path, progress);
            }));
            noteWrite(request.path);
            const auto* split = findValue<bool>(request.arguments, "split_layers");
            Written written = split && *split ? Written() : Written{fileNameOf(request.path)};
            for (const auto& [file, time] : namesakesOf(request.path)) {
                if (before[file] != time) {
                    written.push_back(fileNameOf(file));
                }
            }
            return written;
        },
        [this, path = request.path](const Result<Written>& written) {
            // The user has agreed to what it could not keep, and needs to know which files to ship.
            if (written) {
                host_.bench.inform("Exported " + (written->size() > 4 ? countOf(written->size(), "file")
                                                                      : joinText(*written, ", ")));
            } else {
                host_.files.reportWrite("exported", path, Failure(written.error()));
            }
        });
}

} // namespace tuff
