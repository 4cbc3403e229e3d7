#pragma once

#include "terminal.hpp"
#include "tuff/formats/load.hpp"
#include "tuff/generate/preset.hpp"
#include "tuff/operations/operation.hpp"

namespace tuff::cli {

/// Options as they were typed, by parameter name. What they mean can depend on the output's format.
using TypedOptions = std::map<std::string, std::string>;

/// All that a command line asks for.
struct Request {
    std::string input;
    std::string output;
    std::string from;
    std::string to;
    std::optional<std::string> layer;
    std::optional<int> frame;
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
    const Operation* operation = nullptr;
    TypedOptions operationOptions;
    /// For readers and writers. One that both know goes to the reader.
    TypedOptions formatOptions;
    TypedOptions renderOptions;
    /// The arguments as they were given.
    char** arguments = nullptr;
    bool strict = false;
    bool salvage = false;
    bool backup = false;
    bool discard = false;
    /// Start from the format options that the input remembers.
    bool stored = false;
    bool json = false;
    bool markdown = false;
    bool quiet = false;
    int threads = 0;
};

struct Toolbox {
    FormatRegistry formats = builtinFormats();
    OperationRegistry operations = builtinOperations();
};

/// Names the file that an operation's supply comes from.
Parameter sourceOption(const Operation& operation);
Result<Values> parseOptions(const std::vector<Parameter>& parameters, const TypedOptions& typed,
                            const std::string& owner);
/// For a command that writes no model, so that all format options must be the reader's.
Result<LoadedDocument> loadInput(const Request& request, const Toolbox& toolbox, Terminal& terminal);

/// Warns, or with --strict fails.
Status reportLosses(const Request& request, Terminal& terminal, const Warnings& losses);
Result<const Format*> outputFormat(const Request& request, const Toolbox& toolbox, const Document& document);

/// Writes the request's output, and warns of what that could not keep.
Status saveOutput(const Request& request, Terminal& terminal, const Document& document, const Format* format,
                  const Values& options);

Status runInfo(const Request& request, const Toolbox& toolbox, Terminal& terminal);
Status runCheck(const Request& request, const Toolbox& toolbox, Terminal& terminal);
/// Serves `convert`, and `apply` if the request has an operation.
Status runConvert(const Request& request, const Toolbox& toolbox, Terminal& terminal);
Result<GeneratorPreset> presetNamed(const std::string& name);
Status runGenerate(const Request& request, const Toolbox& toolbox, Terminal& terminal);
Status runPalette(const Request& request, const Toolbox& toolbox, Terminal& terminal);
/// In tuff-cli this hands over to tuff-render, so that no other command pays for loading OpenGL.
Status runRender(const Request& request, const Toolbox& toolbox, Terminal& terminal);
Status runRecover(const Request& request, const Toolbox& toolbox, Terminal& terminal);
Status runList(const Request& request, const Toolbox& toolbox, Terminal& terminal);

} // namespace tuff::cli
