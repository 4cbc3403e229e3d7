
#include "engine/core/text.hpp"
#include "ui/shell/dialogs.hpp"
#include "ui/shell/document_files.hpp"
#include "ui/shell/qt_text.hpp"
#include "ui/shell/worker_questions.hpp"

#include <QWidget>

namespace tuff {
namespace {

Failure othersWork() {
    return fail("another program has changed it");
}

bool hasNamedColours(const Palette& palette) {
    return std::ranges::any_of(palette.entries, [standard = Palette::standard()](const PaletteEntry& entry) {
        return !entry.name.empty() &&
               std::ranges::count(standard.entries, entry.name, &PaletteEntry::name) == 0;
    });
}

/// Work that other formats drop without a warning, as nobody expects it of an export.
std::vector<std::string> keptOnlyByTuff(const Document& document) {
    bool sized = false;
    bool linked = false;
    forEachLayer(document.layers, [&](const Layer& layer) {
        sized = sized || layer.voxelSize != defaultVoxelSize;
        linked = linked || std::ranges::any_of(layer.attachments, [](const auto& named) {
                     return named.second.volume.has_value();
                 });
    });
    std::vector<std::string> kept;
    if (sized) {
        kept.emplace_back("the voxel size");
    }
    if (linked) {
        kept.emplace_back("a layer's sprite or generator");
    }
    if (hasNamedColours(*document.palette)) {
        kept.emplace_back("the names of colours");
    }
    return kept;
}

} // namespace

const Format* DocumentFiles::foreignFormat() const {
    if (pathIsNative_ || !path_.is_absolute()) {
        return nullptr;
    }
    const Format* format =
        readAs_.empty()
            ? formatForWriting(formats_, path_, bench_.document().store.current()).value_or(nullptr)
            : formats_.find(readAs_);
    // A mesh or a picture was a source to convert. PVOX has options that only its user knows.
    const bool fit = format && format->write && format->name != nativeFormat && !format->assetKind &&
                     format->extension == extensionOf(path_) && format->extension != ".png" &&
                     format->name != "pvox";
    return fit ? format : nullptr;
}

void DocumentFiles::save(bool askForName, const std::function<void()>& then) {
    const Format& native = *formats_.find(nativeFormat);
    FileKind kind{native.title, {native.extension}};
    if (const Format* foreign = foreignFormat()) {
        kind = {fmt::format("{} or {}", native.title, foreign->title),
                {native.extension, foreign->extension}};
    }
    if ((pathIsNative_ || (savesBack_ && foreignFormat())) && !askForName) {
        write(path_, Overwrite::OwnWork, then);
    } else if (const std::optional<Path> path =
                   askFileToWrite(&window_, "Save", suggestion(native.extension), kind)) {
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
    const Format* foreign = foreignFormat();
    const bool native = !foreign || extensionOf(path) != foreign->extension;
    const Format* format = native ? formats_.find(nativeFormat) : foreign;
    const SaveRequest request{.path = path, .format = format, .keepBackup = true, .mayReplace = [=] {
                                  return overwrite == Overwrite::OwnWork && known->path == path &&
                                                 known->holdsOthersWork()
                                             ? othersWork()
                                             : Status();
                              }};
    const auto work = [=, &window = window_](Progress& progress) -> Result<Warnings> {
        // Also now, so that the question does not wait for a long write.
        TUFF_CHECK(request.mayReplace());
        const AgreeToLosses agree = [&](const Warnings& losses) {
            return askFromWorker<bool>(window, progress,
                                       [&window, name = fileNameOf(path), losses] {
                                           return askToWriteWithLosses(&window, "Save", name, losses);
                                       })
                .value_or(false);
        };
        TUFF_TRY(warnings, saveDocument(snapshot, request, progress, native ? nullptr : agree));
        known->adopt(path);
        if (const auto kept = native ? Warnings() : keptOnlyByTuff(snapshot); !kept.empty()) {
            warnings.push_back(fmt::format("only a .tuff file keeps {}", joinText(kept, " and ")));
        }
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
            noteSaved(path, snapshot, native, native || result->empty());
        }
        if (then) {
            then();
        }
    });
}

void DocumentFiles::noteSaved(const Path& path, const Document& snapshot, bool native, bool whole) {
    // What a file could not keep is still unsaved.
    bench_.document().markSaved(whole ? std::optional(snapshot) : std::nullopt);
    path_ = path;
    pathIsNative_ = native;
    savesBack_ = !native && whole && readWhole_;
    recovered_ = false;
    watch_.noteWritten(path);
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
