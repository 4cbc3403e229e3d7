#pragma once

#include "app/cli/terminal.hpp"
#include "engine/formats/load.hpp"
#include "engine/generate/preset.hpp"
#include "engine/parameters/typed_options.hpp"
#include "engine/script/plugins/plugin.hpp"

namespace tuff::cli {

/// All that a command line asks for. Options stay as they were typed, as their meaning can depend on the
/// output.
struct Request {
    std::string input;
    std::string output;
    std::string from;
    std::string to;
    std::optional<std::string> layer;
    std::optional<int> frame;
    bool forPrint = false;
    std::string source;
    /// Those besides the main one.
    SpriteFiles pictures;
    std::string hintFile;
    std::vector<std::string> addedHints;
    std::vector<std::string> removedHints;
    bool clearHints = false;
    std::string listed;
    /// A generator, a preset, or a preset's file.
    std::string preset;
    std::optional<std::string> newPreset;
    /// A world that ships with Tuff, or a recipe's file.
    std::string recipe;
    /// Print the world's tiles of this many metres, and make nothing.
    std::optional<double> listedTiles;
    std::string script;
    std::vector<std::string> scriptArguments;
    /// The files and folders that it may use.
    std::vector<std::string> readable;
    std::vector<std::string> writable;
    std::uint64_t seed = 0;
    int scriptMegabytes = usualScriptBytes >> 20;
    const Operation* operation = nullptr;
    TypedOptions operationOptions;
    /// For readers and writers. One that both know goes to the reader.
    TypedOptions formatOptions;
    TypedOptions renderOptions;
    /// The arguments as they were given.
    char** arguments = nullptr;
    bool strict = false;
    bool salvage = false;
    /// Unless it is given, only a history is kept, and only of files that cannot be made again.
    std::optional<bool> backup;
    bool discard = false;
    /// Start from the format options that the input remembers.
    bool stored = false;
    bool json = false;
    bool markdown = false;
    bool quiet = false;
    int threads = 0;
};

struct Toolbox : tuff::Toolbox {
    std::vector<Plugin> plugins;
};

/// Names the file that an operation's supply comes from.
Parameter sourceOption(const Operation& operation);

/// For a command that writes no model, so that all format options must be the reader's.
Result<LoadedDocument> loadInput(const Request& request, const Toolbox& toolbox, Terminal& terminal);

/// For one that does. It takes the reader's options out of `unused`.
Result<LoadedDocument> loadInput(const Request& request, const Toolbox& toolbox, Terminal& terminal,
                                 TypedOptions& unused);

/// Warns, or with --strict fails.
Status reportLosses(const Request& request, Terminal& terminal, const Warnings& losses);
Result<const Format*> outputFormat(const Request& request, const Toolbox& toolbox, const Document& document);

Status checkNotAmong(const std::vector<Path>& inputs, const Path& output);
/// Fails if the request names that file as one to read.
Status checkNotInput(const Request& request, const Path& output);

/// Writes the request's output, and warns of what that could not keep. It replaces a file that the request
/// reads only if that is `input`, and nothing is lost.
Status saveOutput(const Request& request, Terminal& terminal, const Document& document, const Format* format,
                  const Values& options, const LoadedDocument* input = nullptr);

Status runInfo(const Request& request, const Toolbox& toolbox, Terminal& terminal);
Status runCheck(const Request& request, const Toolbox& toolbox, Terminal& terminal);
/// Serves `convert`, and `apply` if the request has an operation.
Status runConvert(const Request& request, const Toolbox& toolbox, Terminal& terminal);
/// All of its options are among the request's format options.
Status runFracture(const Request& request, const Toolbox& toolbox, Terminal& terminal);
Result<GeneratorPreset> presetNamed(const std::string& name, const GeneratorRegistry& generators);
Status runGenerate(const Request& request, const Toolbox& toolbox, Terminal& terminal);
Status runWorld(const Request& request, const Toolbox& toolbox, Terminal& terminal);
Status runPalette(const Request& request, const Toolbox& toolbox, Terminal& terminal);
/// In tuff-cli this hands over to tuff-render, so that no other command pays for loading OpenGL.
Status runRender(const Request& request, const Toolbox& toolbox, Terminal& terminal);
Status runRecover(const Request& request, const Toolbox& toolbox, Terminal& terminal);
Status runList(const Request& request, const Toolbox& toolbox, Terminal& terminal);

} // namespace tuff::cli
