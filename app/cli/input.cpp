#include "app/cli/files.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/linked_pictures.hpp"
#include "engine/formats/native_format.hpp"
#include "engine/formats/palette/palette_file.hpp"
#include "engine/formats/remembered_states.hpp"
#include "engine/operations/changed_pictures.hpp"
#include "engine/parameters/arguments.hpp"
#include "engine/platform/file_versions.hpp"
#include "engine/sprite/links/link.hpp"

namespace tuff::cli {
namespace {

/// The other files that a document is made from.
std::vector<Path> filesBehind(const LoadedDocument& loaded) {
    std::vector<Path> files = loaded.companions;
    forEachLayer(loaded.document.layers, [&](const Layer& layer) {
        for (const auto& [role, path] : SpriteLink::of(layer).value_or(SpriteLink()).files) {
            files.push_back(path);
        }
    });
    return files;
}

Result<LoadedDocument> load(const Files& files, const Toolbox& toolbox, Terminal& terminal,
                            const AskForArguments& ask, LinkedSprites sprites) {
    TUFF_TRY(format, formatNamed(toolbox.formats, files.from, Direction::Read));
    Result<LoadedDocument> read =
        loadDocument(toolbox.formats, files.input, Terminal::progress(), format, ask);
    const bool native = format ? format->name == nativeFormat : extensionOf(files.input) == ".tuff";
    if (!read && read.error().kind == Error::Kind::Failure && (native || files.salvage)) {
        Result<LoadedDocument> salvaged = salvageFile(toolbox.formats, files.input, Terminal::progress());
        if (files.salvage && (salvaged || native)) {
            read = std::move(salvaged);
        } else if (salvaged) {
            read = withRemedy(read.error(), "<salvage> reads what is intact");
        }
    }
    TUFF_TRY(loaded, std::move(read));
    if (files.noteRead) {
        files.noteRead(filesBehind(loaded));
    }
    TUFF_CHECK(reportLosses(files, terminal, loaded.warnings));
    if (sprites == LinkedSprites::Update) {
        TUFF_CHECK(followPictures(files, toolbox, terminal, loaded.document));
    }
    return std::move(loaded);
}

} // namespace

Result<const Format*> formatNamed(const FormatRegistry& formats, const std::string& name,
                                  Direction direction) {
    const Format* found = nullptr;
    std::vector<std::string> names;
    for (const Format& format : formats) {
        if (direction == Direction::Read ? bool(format.read) : bool(format.write)) {
            names.push_back(format.name);
            if (!found && (format.name == asciiLower(name) || format.extension == "." + asciiLower(name))) {
                found = &format;
            }
        }
    }
    if (!found && !name.empty()) {
        return failUsage("{} cannot be \"{}\"; it takes {}", direction == Direction::Read ? "--from" : "--to",
                         name, joinText(names, ", "));
    }
    return found;
}

Document withLatestState(const Path& file, Document document, const Toolbox& toolbox) {
    if (const std::optional<FileVersion> version = versionOf(file)) {
        document.workingState =
            recallState(file, version->contentHash, toolbox.formats).value_or(document.workingState);
    }
    return document;
}

Result<std::vector<PaletteEntry>> loadColours(const Files& files, const Toolbox& toolbox,
                                              Terminal& terminal) {
    TUFF_TRY(loaded, loadPalette(toolbox.formats, files.input, Terminal::progress()));
    if (loaded.model) {
        TUFF_CHECK(checkNotLinked(loaded.model->document, files.output));
        TUFF_CHECK(checkNotAmong(loaded.model->companions, files.output));
    }
    TUFF_CHECK(reportLosses(files, terminal, loaded.warnings));
    return std::move(loaded.entries);
}

AskForArguments offerOptions(const Files& files, TypedOptions& unused) {
    return [&](const Format& format) {
        TypedOptions own = files.formatOptions;
        std::erase_if(
            own, [&](const auto& option) { return !namesParameter(format.readParameters, option.first); });
        std::erase_if(unused, [&](const auto& option) { return own.contains(option.first); });
        return parseOptions(format.readParameters, own, format.name);
    };
}

Status followPictures(const Files& files, const Toolbox& toolbox, Terminal& terminal, Document& document) {
    TUFF_TRY(updates, inFile(files.input, followChangedPictures(document, files.input, toolbox.operations,
                                                                Terminal::progress())));
    terminal.warn(files.input, updates.remarks);
    return reportLosses(files, terminal, updates.losses);
}

Status reportLosses(const Files& files, Terminal& terminal, const Warnings& losses) {
    if (files.strict && !losses.empty()) {
        return inFile<void>(
            files.input, prefixed({joinText(losses, "; ")}, "nothing was written, because it would have "));
    }
    terminal.warn(files.input, losses);
    return {};
}

Result<LoadedDocument> loadInput(const Files& files, const Toolbox& toolbox, Terminal& terminal) {
    const auto takeAll = [&](const Format& format) {
        return parseOptions(format.readParameters, files.formatOptions, format.name);
    };
    return load(files, toolbox, terminal, takeAll, LinkedSprites::Update);
}

Result<LoadedDocument> loadInput(const Files& files, const Toolbox& toolbox, Terminal& terminal,
                                 TypedOptions& unused, LinkedSprites sprites) {
    return load(files, toolbox, terminal, offerOptions(files, unused), sprites);
}

} // namespace tuff::cli
