#include "app/cli/commands.hpp"
#include "app/cli/sprites.hpp"
#include "engine/core/text.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/formats/export_settings.hpp"
#include "engine/formats/vxl/map_source.hpp"
#include "engine/operations/one_shot.hpp"
#include "engine/operations/picture_input.hpp"

#include <algorithm>
#include <filesystem>

// The commands that read a model and write it again, with or without an operation between.
namespace tuff::cli {
namespace {

/// A document that remembers only another format of the same extension, such as a breakable, gets that.
Result<Writer> storedWriterFor(Files files, const Toolbox& toolbox, Terminal& terminal,
                               const Document& document) {
    const Document latest = withLatestState(files.input, document, toolbox);
    const std::vector<const Format*> remembered = rememberedFormats(latest, toolbox.formats);
    TUFF_TRY(usual, outputFormat(files, toolbox, document));
    const auto other = std::ranges::find(remembered, usual->extension, &Format::extension);
    if (files.to.empty() && other != remembered.end() && std::ranges::count(remembered, usual) == 0 &&
        takesOptions(**other, files.formatOptions)) {
        files.to = (*other)->name;
    }
    TUFF_TRY(writer, writerFor(files, toolbox, document));
    if (std::ranges::count(remembered, writer.format) == 0) {
        terminal.warn(files.input, {fmt::format("it remembers no options for {}, so the defaults apply",
                                                writer.format->name)});
    }
    writer.arguments.merge(rememberedOptions(latest, *writer.format));
    return writer;
}

/// Chooses the writer, and leaves the document as a file of that format is to get it.
Result<Writer> prepareOutput(const Files& files, bool stored, const Toolbox& toolbox, Terminal& terminal,
                             Document& document) {
    TUFF_TRY(writer, stored ? storedWriterFor(files, toolbox, terminal, document)
                            : writerFor(files, toolbox, document));
    const Format& format = *writer.format;
    if (format.name != nativeFormat) {
        rewindFlipbooks(document);
    }
    if (format.assetKind) {
        vxl::dropSources(document);
    }
    return writer;
}

/// Reads the command's source of voxels, colours or layers. The source's reader takes its options out of
/// `unused`.
Result<OperationInput> loadOperationInput(const ApplyCommand& command, const Toolbox& toolbox,
                                          Terminal& terminal, TypedOptions& unused, Values& arguments,
                                          std::vector<Path>& companions) {
    const Files& files = command.conversion.files;
    const Files reading{.input = command.source, .strict = files.strict};
    if (command.operation->input == OperationInput::Kind::Colours) {
        TUFF_TRY(entries, loadColours(reading, toolbox, terminal));
        return OperationInput{.entries = entries};
    }
    if (command.operation->input == OperationInput::Kind::Pictures) {
        return readPictureInput(command.source, Terminal::progress());
    }
    if (command.operation->input == OperationInput::Kind::Sky) {
        return readSkyInput(command.source, Terminal::progress());
    }
    TUFF_TRY(loaded, loadDocument(toolbox.formats, command.source, Terminal::progress(), nullptr,
                                  offerOptions(files, unused)));
    companions.insert(companions.end(), loaded.companions.begin(), loaded.companions.end());
    TUFF_CHECK(reportLosses(reading, terminal, loaded.warnings));
    TUFF_CHECK(followPictures(reading, toolbox, terminal, loaded.document));
    rewindFlipbooks(loaded.document);
    if (command.operation->input == OperationInput::Kind::Model) {
        arguments.emplace("own_size", loaded.statesVoxelSize);
        return OperationInput{.model = {{cleanText(utf8Of(Path(command.source).stem())), loaded.document}}};
    }
    return inFile(command.source, OperationInput::ofModel(loaded.document, Terminal::progress()));
}

Result<Document> apply(const ApplyCommand& command, const Toolbox& toolbox, Terminal& terminal,
                       const Document& document, const Values& arguments,
                       const std::optional<Shared<OperationInput>>& input) {
    if (takesSpriteFiles(*command.operation)) {
        return applyPictures(command, toolbox, terminal, document, arguments);
    }
    const Files& files = command.conversion.files;
    TUFF_TRY(layers, command.layersIn(document));
    const OperationCall call{command.operation->name, layers, arguments, input};
    TUFF_TRY(outcome, runOneShot(toolbox.operations, call, document, Terminal::progress()));
    if (!outcome.limit.empty()) {
        terminal.warn(files.input, {outcome.limit});
    }
    TUFF_CHECK(reportLosses(files, terminal, outcome.warnings));
    terminal.note(files.input, outcome.notes);
    if (outcome.document.sameContent(document) && outcome.document.sameSelection(document)) {
        terminal.warn(files.input, {fmt::format("{} changed nothing", call.name)});
    }
    return outcome.document;
}

} // namespace

Status runConvert(const ConvertCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    // Wrong usage is reported before any slow work.
    TUFF_CHECK(outputFormat(command.files, toolbox, Document()));
    Files writing = command.files;
    TUFF_TRY(loaded, loadInput(command.files, toolbox, terminal, writing.formatOptions));
    TUFF_TRY(writer, prepareOutput(writing, command.stored, toolbox, terminal, loaded.document));
    // If this fails, so does the write, which says why.
    makeFolders(Path(writing.output).parent_path());
    return saveOutput(writing, terminal, loaded.document, writer, &loaded);
}

Files ApplyCommand::allFiles() const {
    Files files = conversion.files;
    files.alsoRead = {source, sprite.hintFile};
    for (const auto& [role, path] : sprite.pictures) {
        files.alsoRead.push_back(path);
    }
    return files;
}

Result<std::vector<LayerId>> ApplyCommand::layersIn(const Document& document) const {
    std::vector<LayerId> ids;
    for (const std::string& name : layers) {
        TUFF_TRY(id, layerNamed(document, cleanText(name)));
        ids.push_back(id);
    }
    return ids;
}

Status runApply(const ApplyCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    const Operation& operation = *command.operation;
    const Files& files = command.conversion.files;
    // Wrong usage is reported before any slow work.
    TUFF_CHECK(outputFormat(files, toolbox, Document()));
    TUFF_TRY(arguments, parseOptions(operation.parameters, command.arguments, operation.name));

    Files writing = command.allFiles();
    TUFF_TRY(loaded,
             loadInput(files, toolbox, terminal, writing.formatOptions,
                       operation.input == OperationInput::Kind::LinkedPictures ? LinkedSprites::Leave
                                                                               : LinkedSprites::Update));
    std::optional<Shared<OperationInput>> input;
    if (operation.input != OperationInput::Kind::None && !takesSpriteFiles(operation)) {
        TUFF_TRY(taken, loadOperationInput(command, toolbox, terminal, writing.formatOptions, arguments,
                                           loaded.companions));
        input = Shared(std::move(taken));
    }
    TUFF_TRY(writer, prepareOutput(writing, command.conversion.stored, toolbox, terminal, loaded.document));
    TUFF_TRY(document,
             inFile(files.input, apply(command, toolbox, terminal, loaded.document, arguments, input)));
    // A pivot that only went along with a move is no reason to stop.
    return saveOutput(writing, terminal, document, writer, &loaded,
                      operation.target == Target::Layer ? Pivots::Compare : Pivots::Skip);
}

} // namespace tuff::cli
