#include "engine/formats/native_format.hpp"
#include "engine/formats/remembered_states.hpp"
#include "ui/shell/dialogs/dialogs.hpp"
#include "ui/shell/dialogs/versions_dialog.hpp"
#include "ui/shell/files/document_files.hpp"
#include "ui/shell/window/qt_text.hpp"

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
                         const FileUse& shownAs, const std::optional<Values>& arguments) const {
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
            return ReadFile{std::move(loaded), version, "",
                            version ? recallState(path, version->contentHash, formats) : std::nullopt};
        },
        [=, this](const Result<ReadFile>& loaded) {
            if (loaded) {
                use(*loaded);
                return;
            }
            if (loaded.error().kind == Error::Kind::NotAModel) {
                neighbours_.importPicture(path);
            } else {
                offerRescue(path, loaded.error(), use);
            }
            // After an error or a cancel too, as other options may mend it.
            if (const Format* format = *withOptions) {
                askHowToRead(editor_, formats_,
                             {fileStandingFor(path), format, shownAs, verb,
                              [=, this](const Values& values) { read(path, verb, use, shownAs, values); }});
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
    const auto hasVersions = std::make_shared<bool>();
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
        if (*hasVersions) {
            choices.emplace_back("Open Previous Version");
            detail += "\n\nEarlier versions of it have been kept.";
        }
        if (choices.empty()) {
            report(headline, error);
            return;
        }
        editor_.input.finishGesture();
        const std::optional<std::string> choice =
            askToChoose(&window_, headline, detail, choices, Likeliest::FirstChoice);
        if (choice == "Salvage") {
            use({*salvaged, std::nullopt, "salvaged"});
        } else if (choice) {
            offerVersions(path);
        }
    };
    jobs_.add<LoadedDocument>(
        [&formats = formats_, path, hasVersions](Progress& progress) {
            *hasVersions = !historyOf(path).empty();
            return salvageFile(formats, path, progress);
        },
        ask);
}

void DocumentFiles::offerVersions(const Path& path) const {
    const auto open = [=, this](const KeptVersion& version) {
        jobs_.add<LoadedDocument>(
            [&formats = formats_, path, version](Progress& progress) {
                return loadVersion(formats, path, version, progress);
            },
            [=, this](const Result<LoadedDocument>& loaded) {
                loaded ? neighbours_.newWindow().takeCopy(loaded->document, path, "previous")
                       : report("That version could not be opened", loaded.error());
            });
    };
    jobs_.add<std::vector<VersionOffer>>(
        [&formats = formats_, path](Progress& progress) { return prepareVersions(formats, path, progress); },
        [=, this](const Result<std::vector<VersionOffer>>& offers) {
            if (!offers) {
                editor_.workspace.messages.report(offers.error());
            } else if (offers->empty()) {
                editor_.workspace.messages.inform(fmt::format(
                    "“{}” has no previous version; one is kept from each save over it", fileNameOf(path)));
            } else {
                editor_.input.finishGesture();
                if (const std::optional<KeptVersion> version = askWhichVersion(window_, path, *offers)) {
                    open(*version);
                }
            }
        });
}

} // namespace tuff
