#include "app/cli/commands.hpp"

#include "app/cli/sprites.hpp"
#include "engine/core/text.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/formats/export_settings.hpp"
#include "engine/formats/linked_pictures.hpp"
#include "engine/formats/native_format.hpp"
#include "engine/formats/palette/palette_file.hpp"
#include "engine/formats/remembered_states.hpp"
#include "engine/formats/save.hpp"
#include "engine/formats/vxl/map_source.hpp"
#include "engine/operations/changed_pictures.hpp"
#include "engine/operations/one_shot.hpp"
#include "engine/volume/measure.hpp"

namespace tuff::cli {
namespace {

enum class Direction { Read, Write };

/// By name, or by an extension without its dot. Null for an empty name.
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

/// From a palette file, or from a model's palette.
Result<std::vector<PaletteEntry>> coloursIn(const Request& reading, const Toolbox& toolbox,
                                            Terminal& terminal) {
    TUFF_TRY(loaded, loadPalette(toolbox.formats, reading.input, Terminal::progress()));
    if (loaded.model) {
        TUFF_CHECK(checkNotLinked(loaded.model->document, reading.output));
        TUFF_CHECK(checkNotAmong(loaded.model->companions, reading.output));
    }
    TUFF_CHECK(reportLosses(reading, terminal, loaded.warnings));
    return std::move(loaded.entries);
}

bool hasParameter(const std::vector<Parameter>& parameters, const std::string& name) {
    return std::ranges::count(parameters, name, &Parameter::name) > 0;
}

/// Gives a reader the format options that it knows, and takes those out of `unused`.
AskForArguments offer(const Request& request, TypedOptions& unused) {
    return [&](const Format& format) {
        TypedOptions own = request.formatOptions;
        std::erase_if(own,
                      [&](const auto& option) { return !hasParameter(format.readParameters, option.first); });
        std::erase_if(unused, [&](const auto& option) { return own.contains(option.first); });
        return parseOptions(format.readParameters, own, format.name);
    };
}

/// Sprite layers follow their pictures, as they do in the editor.
Status followPictures(const Request& request, const Toolbox& toolbox, Terminal& terminal,
                      Document& document) {
    TUFF_TRY(updates, inFile(request.input, followChangedPictures(document, request.input, toolbox.operations,
                                                                  Terminal::progress())));
    terminal.warn(request.input, updates.remarks);
    return reportLosses(request, terminal, updates.losses);
}

Result<LoadedDocument> load(const Request& request, const Toolbox& toolbox, Terminal& terminal,
                            const AskForArguments& ask) {
    TUFF_TRY(format, formatNamed(toolbox.formats, request.from, Direction::Read));
    Result<LoadedDocument> read =
        loadDocument(toolbox.formats, request.input, Terminal::progress(), format, ask);
    const bool native = format ? format->name == nativeFormat : extensionOf(request.input) == ".tuff";
    if (!read && read.error().kind == Error::Kind::Failure && (native || request.salvage)) {
        Result<LoadedDocument> salvaged = salvageFile(toolbox.formats, request.input, Terminal::progress());
        if (request.salvage && (salvaged || native)) {
            read = std::move(salvaged);
        } else if (salvaged) {
            read = withRemedy(read.error(), "<salvage> reads what is intact");
        }
    }
    TUFF_TRY(loaded, std::move(read));
    TUFF_CHECK(reportLosses(request, terminal, loaded.warnings));
    if (!request.operation || request.operation->supply != Supply::Kind::LinkedPictures) {
        TUFF_CHECK(followPictures(request, toolbox, terminal, loaded.document));
    }
    return std::move(loaded);
}

Result<Supply> loadSupply(const Request& request, const Toolbox& toolbox, Terminal& terminal,
                          TypedOptions& unused, Values& arguments, std::vector<Path>& companions) {
    const Request reading{.input = request.source, .strict = request.strict};
    if (request.operation->supply == Supply::Kind::Colours) {
        TUFF_TRY(entries, coloursIn(reading, toolbox, terminal));
        return Supply{.entries = entries};
    }
    TUFF_TRY(loaded, loadDocument(toolbox.formats, request.source, Terminal::progress(), nullptr,
                                  offer(request, unused)));
    companions.insert(companions.end(), loaded.companions.begin(), loaded.companions.end());
    TUFF_CHECK(reportLosses(reading, terminal, loaded.warnings));
    TUFF_CHECK(followPictures(reading, toolbox, terminal, loaded.document));
    rewindFlipbooks(loaded.document);
    if (request.operation->supply == Supply::Kind::Model) {
        arguments.emplace("own_size", loaded.statesVoxelSize);
        return Supply{.model = {{cleanText(utf8Of(Path(request.source).stem())), loaded.document}}};
    }
    return inFile(request.source, Supply::ofModel(loaded.document, Terminal::progress()));
}

Result<Document> apply(const Request& request, const Toolbox& toolbox, Terminal& terminal,
                       const Document& document, const Values& arguments,
                       const std::optional<Shared<Supply>>& supply) {
    if (request.operation->supply >= Supply::Kind::Pictures) {
        return applyPictures(request, toolbox, terminal, document, arguments);
    }
    TUFF_TRY(layer, request.layer ? layerNamed(document, cleanText(*request.layer)) : LayerId::None);
    const OperationCall call{request.operation->name, {layer}, arguments, supply};
    TUFF_TRY(outcome, runOneShot(toolbox.operations, call, document, Terminal::progress()));
    if (!outcome.limit.empty()) {
        terminal.warn(request.input, {outcome.limit});
    }
    TUFF_CHECK(reportLosses(request, terminal, outcome.warnings));
    terminal.warn(request.input, outcome.notes);
    if (outcome.document.sameContent(document) && outcome.document.sameSelection(document)) {
        terminal.warn(request.input, {fmt::format("{} changed nothing", call.name)});
    }
    return outcome.document;
}

/// The editor may have exported the document since it was saved.
Values lastOptionsFor(const Path& file, Document document, const Format& format,
                      const FormatRegistry& formats) {
    if (const std::optional<FileVersion> version = versionOf(file)) {
        document.workingState =
            recallState(file, version->contentHash, formats).value_or(document.workingState);
    }
    return rememberedOptions(document, format);
}

} // namespace

Status reportLosses(const Request& request, Terminal& terminal, const Warnings& losses) {
    if (request.strict && !losses.empty()) {
        return inFile<void>(
            request.input, prefixed({joinText(losses, "; ")}, "nothing was written, because it would have "));
    }
    terminal.warn(request.input, losses);
    return {};
}

Result<const Format*> outputFormat(const Request& request, const Toolbox& toolbox, const Document& document) {
    if (!request.to.empty()) {
        return formatNamed(toolbox.formats, request.to, Direction::Write);
    }
    TUFF_TRY(usual, formatForWriting(toolbox.formats, request.output, document));
    // Among formats that share an extension, the options can say which is meant.
    const auto takesOptions = [&](const Format& format) {
        return format.write && format.extension == usual->extension &&
               std::ranges::all_of(request.formatOptions, [&](const auto& option) {
                   return hasParameter(format.writeParameters, option.first);
               });
    };
    const auto other = std::ranges::find_if(toolbox.formats, takesOptions);
    return takesOptions(*usual) || other == toolbox.formats.end() ? usual : &*other;
}

Result<LoadedDocument> loadInput(const Request& request, const Toolbox& toolbox, Terminal& terminal) {
    return load(request, toolbox, terminal, [&](const Format& format) {
        return parseOptions(format.readParameters, request.formatOptions, format.name);
    });
}

Result<LoadedDocument> loadInput(const Request& request, const Toolbox& toolbox, Terminal& terminal,
                                 TypedOptions& unused) {
    return load(request, toolbox, terminal, offer(request, unused));
}

Status runPalette(const Request& request, const Toolbox& toolbox, Terminal& terminal) {
    TUFF_CHECK(checkNotInput(request, request.output));
    TUFF_TRY(entries, coloursIn(request, toolbox, terminal));
    if (request.output.empty()) {
        std::string text;
        for (const PaletteEntry& entry : entries) {
            text +=
                fmt::format("{}{}{}\n", hexColour(entry.colour), entry.name.empty() ? "" : " ", entry.name);
        }
        return terminal.printResult(text);
    }
    TUFF_TRY(losses, savePalette(entries, request.output));
    terminal.warn(request.output, losses);
    return {};
}

Status runInfo(const Request& request, const Toolbox& toolbox, Terminal& terminal) {
    TUFF_TRY(loaded, loadInput(request, toolbox, terminal));
    rewindFlipbooks(loaded.document);
    TUFF_TRY(flat, inFile(request.input, flatten(loaded.document, Terminal::progress())));
    terminal.warn(request.input, flat.warnings);
    Terminal::progress().start("Measuring");
    TUFF_TRY(hash, contentHash(flat.volume, Terminal::progress()));
    std::size_t layers = 0;
    forEachLayer(loaded.document.layers, [&](const Layer& layer) { layers += layer.asGroup() ? 0 : 1; });

    const Int3 size = flat.volume.bounds().size();
    constexpr std::string_view asJson =
        R"({{"format": "{}", "voxels": {}, "size": [{}, {}, {}], "colours": {}, "layers": {}, )"
        R"("voxel_size": {}, "content_hash": "{:016x}"}})"
        "\n";
    constexpr std::string_view asText = "format: {}\nvoxels: {}\nsize: {} x {} x {}\ncolours: {}\nlayers: "
                                        "{}\nvoxel_size: {} m\ncontent_hash: {:016x}\n";
    return terminal.printResult(fmt::format(
        fmt::runtime(request.json ? asJson : asText), loaded.format->name, flat.volume.solidCount(), size.x,
        size.y, size.z, countColours(flat.volume), layers, flat.voxelSize.metres(), hash));
}

Status runConvert(const Request& request, const Toolbox& toolbox, Terminal& terminal) {
    // Wrong usage is reported before any slow work.
    TUFF_CHECK(outputFormat(request, toolbox, Document()));
    TUFF_TRY(arguments, request.operation ? parseOptions(request.operation->parameters,
                                                         request.operationOptions, request.operation->name)
                                          : Values());

    Request writing = request;
    TUFF_TRY(loaded, loadInput(request, toolbox, terminal, writing.formatOptions));
    std::optional<Shared<Supply>> supply;
    if (request.operation && request.operation->supply != Supply::Kind::None &&
        request.operation->supply < Supply::Kind::Pictures) {
        TUFF_TRY(taken,
                 loadSupply(request, toolbox, terminal, writing.formatOptions, arguments, loaded.companions));
        supply = Shared(std::move(taken));
    }
    TUFF_TRY(format, outputFormat(writing, toolbox, loaded.document));
    TUFF_TRY(options, parseOptions(format->writeParameters, writing.formatOptions, format->name));
    if (request.stored) {
        Values stored = lastOptionsFor(request.input, loaded.document, *format, toolbox.formats);
        if (stored.empty()) {
            terminal.warn(request.input, {fmt::format("it remembers no options for {}, so the defaults apply",
                                                      format->name)});
        }
        options.merge(stored);
    }
    if (format->name != nativeFormat) {
        rewindFlipbooks(loaded.document);
    }
    if (format->assetKind) {
        vxl::dropSources(loaded.document);
    }
    TUFF_TRY(document, request.operation ? inFile(request.input, apply(request, toolbox, terminal,
                                                                       loaded.document, arguments, supply))
                                         : loaded.document);
    return saveOutput(request, terminal, document, format, options, &loaded);
}

} // namespace tuff::cli
