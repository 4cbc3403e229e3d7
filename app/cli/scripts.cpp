#include "app/cli/scripts.hpp"

#include "app/cli/commands.hpp"
#include "engine/formats/palette/palette_file.hpp"
#include "engine/generate/preset.hpp"
#include "engine/operations/one_shot.hpp"
#include "engine/platform/process.hpp"
#include "engine/script/script.hpp"

#include <filesystem>

namespace tuff::cli {
namespace {

bool namesUnknownFormat(const std::string& word, const FormatRegistry& formats) {
    const std::string extension = extensionOf(word);
    return extension.find_first_not_of(".0123456789,") != std::string::npos &&
           std::ranges::count(formats, extension, &Format::extension) == 0 &&
           std::ranges::count(pictureExtensions(), extension) +
                   std::ranges::count(writablePaletteExtensions(), extension) ==
               0;
}

bool needsPlugins(std::span<const std::string> words, const Toolbox& toolbox) {
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        const std::string next = i + 1 < words.size() ? words[i + 1] : "";
        if (word == "list" || word == "run" || word == "world" || word == "generate-world" ||
            word == "regenerate-stratum" || word.ends_with("smooth") || word.starts_with("--collider") ||
            word.ends_with("godot") || word == "--stored" || word == "--help" || word == "-h" ||
            word == "--complete" || word.starts_with("--from") || word.starts_with("--to=") ||
            word == "--to" || (word == "apply" && !toolbox.operations.find(next)) ||
            (word == "generate" && !findPreset(builtinPresets(), next)) ||
            namesUnknownFormat(word, toolbox.formats)) {
            return true;
        }
    }
    return false;
}

std::optional<Path> projectFolderIn(std::span<const std::string> words) {
    const std::string joined = fmt::format("{}=", projectFlag);
    for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
        if (words[i] == projectFlag && i + 1 < words.size()) {
            return words[i + 1];
        }
        if (words[i].starts_with(joined)) {
            return words[i].substr(joined.size());
        }
    }
    return std::nullopt;
}

/// Any file in a folder may be of a plugin's format.
bool convertsFolder(std::span<const std::string> words) {
    return std::ranges::count(words, "convert") > 0 &&
           std::ranges::any_of(words, [](const std::string& word) { return isFolder(word); });
}

} // namespace

void loadPluginsFor(std::span<const std::string> words, Toolbox& toolbox) {
    const std::optional<Path> project = projectFolderIn(words);
    if (project) {
        toolbox.hintFile = *project / hintFileName;
    }
    if (!project && !needsPlugins(words, toolbox) && !convertsFolder(words)) {
        return;
    }
    const auto has = [&](const char* word) {
        return std::ranges::find(words, word) < std::ranges::find(words, "--");
    };
    // The pages of the manual are the same for every user.
    std::vector<Path> folders{shippedPluginFolder()};
    if (!has("--markdown")) {
        folders.push_back(userPluginFolder());
    }
    if (project) {
        folders.push_back(*project / pluginFolderName);
    }
    // Standard output is for a command's own result.
    const auto loading = std::make_shared<std::atomic<bool>>(true);
    toolbox.plugins = addPlugins(toolbox, folders, [loading](ScriptLine kind, std::string_view text) {
        if (kind == ScriptLine::Output || !*loading) {
            writeTo(Stream::Error, fmt::format("{}\n", text));
        }
    });
    *loading = false;
    for (const Plugin& plugin : toolbox.plugins) {
        if (plugin.error && !has("--quiet") && !has("plugins")) {
            writeTo(Stream::Error, fmt::format("tuff-cli: warning: a plugin was left out: {}\n",
                                               cleanText(plugin.error->message())));
        }
    }
}

Status runScript(const RunCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    const Files& files = command.files;
    // Wrong usage is reported before any slow work.
    const bool writes = !files.output.empty();
    TUFF_CHECK(writes ? outputFormat(files, toolbox, Document()) : nullptr);
    Files writing = files;
    writing.alsoRead = {command.script};
    TUFF_TRY(input, files.input.empty() ? LoadedDocument{Document::withVolume({})}
                                        : loadInput(files, toolbox, terminal, writing.formatOptions));
    TUFF_TRY(expected, writes ? outputFormat(writing, toolbox, input.document) : nullptr);
    TUFF_CHECK(parseOptions(expected ? expected->writeParameters : std::vector<Parameter>(),
                            writing.formatOptions, expected ? expected->name : "a script without --out"));

    ScriptHost host{.mostBytes = static_cast<std::size_t>(command.megabytes) << 20,
                    .seed = command.seed,
                    .strict = files.strict,
                    .showsSelection = false};
    if (input.format) {
        host.inputs = {{files.input, input.format, input.warnings}};
    }
    host.files.otherWaysToGrant = {{Access::Read, "--read on the command line"},
                                   {Access::Write, "--write on the command line"}};
    Status printed;
    host.print = [&](ScriptLine kind, std::string_view text) {
        if (kind == ScriptLine::Traceback) {
            terminal.printAside(text);
        } else if (printed) {
            printed = terminal.printLine(std::string(text) + "\n");
        }
    };
    std::map<Access, std::vector<std::string>> unasked{{Access::Read, command.readable},
                                                       {Access::Write, command.writable}};
    for (auto& [access, paths] : unasked) {
        for (const std::string& path : paths) {
            host.files.grant(access, path);
        }
        std::ranges::reverse(paths);
    }
    host.askForFile = [&](Access access, const std::string&, Progress&) -> std::optional<Path> {
        std::vector<std::string>& left = unasked[access];
        if (left.empty()) {
            return std::nullopt;
        }
        Path next = left.back();
        left.pop_back();
        return next;
    };
    TUFF_TRY(layer, command.layer ? layerNamed(input.document, cleanText(*command.layer)) : LayerId::None);
    if (!input.document.selection.empty()) {
        layer = command.layer ? layer : layerOfSelection(input.document);
        terminal.warn(files.input, {describeLimit("an operation in the script", input.document,
                                                  input.document.selectionIn(layer).empty()
                                                      ? layerOfSelection(input.document)
                                                      : layer)});
    }
    TUFF_TRY(outcome, runOperation(toolbox.operations,
                                   scriptCall(toolbox, host, command.script, command.arguments, layer),
                                   input.document, Terminal::progress()));
    TUFF_CHECK(printed);
    TUFF_CHECK(reportLosses({.input = command.script, .strict = files.strict}, terminal, outcome.warnings));
    terminal.note(command.script, outcome.notes);
    if (!writes) {
        return {};
    }
    TUFF_TRY(writer, writerFor(writing, toolbox, outcome.document));
    if (writer.format->name != nativeFormat) {
        rewindFlipbooks(outcome.document);
    }
    return saveOutput(writing, terminal, outcome.document, writer, &input);
}

} // namespace tuff::cli
