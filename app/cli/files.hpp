#pragma once

#include "app/cli/terminal.hpp"
#include "engine/formats/load.hpp"
#include "engine/formats/save.hpp"
#include "engine/parameters/typed_options.hpp"
#include "engine/script/plugins/plugin.hpp"

#include <functional>

// Reads a command's input and writes its output.
namespace tuff::cli {

struct Toolbox : tuff::Toolbox {
    std::vector<Plugin> plugins;
};

/// The options that all commands which read or write a model share.
struct Files {
    std::string input;
    /// The name of the input's format. Empty if its content is to tell.
    std::string from;
    bool salvage = false;
    std::string output;
    /// The name of the output's format. Empty if its extension is to tell.
    std::string to;
    /// Unless it is given, only a history is kept, and only of files that cannot be made again.
    std::optional<bool> backup;
    bool strict = false;
    /// As they were typed, since their meaning depends on the formats. One that both the reader and the
    /// writer know goes to the reader.
    TypedOptions formatOptions;
    /// What the command reads besides its input, and so must not replace.
    std::vector<Path> alsoRead;
    /// These are told of the files that a conversion reads with its input, and of those that it writes. They
    /// may be null.
    std::function<void(const std::vector<Path>&)> noteRead;
    std::function<void(const std::vector<Path>&)> noteWritten;
};

/// Whether sprite layers follow their changed pictures when a document is read.
enum class LinkedSprites { Update, Leave };

/// For a command that writes no model, so that all format options must be the reader's.
Result<LoadedDocument> loadInput(const Files& files, const Toolbox& toolbox, Terminal& terminal);
/// For one that does. It takes the reader's options out of `unused`.
Result<LoadedDocument> loadInput(const Files& files, const Toolbox& toolbox, Terminal& terminal,
                                 TypedOptions& unused, LinkedSprites sprites = LinkedSprites::Update);
/// The editor may have exported a document since it was saved.
Document withLatestState(const Path& file, Document document, const Toolbox& toolbox);
/// The entries of the input, which is a palette file or a model.
Result<std::vector<PaletteEntry>> loadColours(const Files& files, const Toolbox& toolbox, Terminal& terminal);
/// Gives a reader those of the format options that it knows, and takes them out of `unused`.
AskForArguments offerOptions(const Files& files, TypedOptions& unused);
Status followPictures(const Files& files, const Toolbox& toolbox, Terminal& terminal, Document& document);

/// Warns of losses in the input, or with --strict fails.
Status reportLosses(const Files& files, Terminal& terminal, const Warnings& losses);

enum class Direction { Read, Write };
/// By name, or by an extension without its dot. Null for an empty name.
Result<const Format*> formatNamed(const FormatRegistry& formats, const std::string& name,
                                  Direction direction);
Result<const Format*> outputFormat(const Files& files, const Toolbox& toolbox, const Document& document);
/// Whether its writer has a parameter for each.
bool takesOptions(const Format& format, const TypedOptions& options);

/// The format of an output, and the arguments for its writer.
struct Writer {
    const Format* format = nullptr;
    Values arguments;
};
/// Fails on a format option that the writer does not take.
Result<Writer> writerFor(const Files& files, const Toolbox& toolbox, const Document& document);

Status checkNotAmong(const std::vector<Path>& inputs, const Path& output);
/// Fails if the command reads that file.
Status checkNotInput(const Files& files, const Path& output);

/// Writes the output, and warns of what it could not keep. It replaces a file that the command reads only if
/// that is `input`, and nothing is lost.
Status saveOutput(const Files& files, Terminal& terminal, const Document& document, const Writer& writer,
                  const LoadedDocument* input = nullptr, Pivots pivots = Pivots::Skip);

} // namespace tuff::cli
