#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/native/salvage.hpp"
#include "ui/shell/dialogs.hpp"
#include "ui/shell/document_files.hpp"
#include "ui/shell/qt_text.hpp"

namespace tuff {

std::optional<Path> DocumentFiles::askForModel(const std::string& title) const {
    std::vector<FileKind> kinds{{"Models", readableExtensions(formats_)}};
    for (const Format& format : formats_) {
        if (format.read) {
            kinds.push_back({format.title, {format.extension}});
        }
    }
    return askFileToOpen(&window_, title, folder(), kinds);
}

void DocumentFiles::read(const Path& path, const char* verb, const std::function<void(const ReadFile&)>& use,
                         const std::optional<Values>& arguments) const {
    const auto withOptions = std::make_shared<const Format*>();
    const auto ask = [=](const Format& format) -> Result<Values> {
        *withOptions = format.readParameters.empty() ? nullptr : &format;
        if (*withOptions && !arguments) {
            // Only the content tells the format. The form below starts the read again, with its options.
            return Failure(Error{"cancelled", Error::Kind::Cancelled});
        }
        return arguments.value_or(Values());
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
            } else {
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
    if (error.kind == Error::Kind::Cancelled ||
        (extensionOf(path) != ".tuff" && extensionOf(path) != backupExtension)) {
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

} // namespace tuff
