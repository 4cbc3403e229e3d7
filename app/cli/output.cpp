#include "app/cli/commands.hpp"
#include "engine/formats/save.hpp"

// Writes a command's output, and keeps it from replacing what the command has read.
namespace tuff::cli {

Status checkNotAmong(const std::vector<Path>& inputs, const Path& output) {
    const bool read = std::ranges::any_of(inputs, [&](const Path& input) { return sameFile(input, output); });
    return read ? wouldReplaceInput(output, "this command reads it") : Status();
}

Status checkNotInput(const Request& request, const Path& output) {
    std::vector<Path> inputs{request.input,  request.source, request.script,
                             request.recipe, request.preset, request.hintFile};
    for (const auto& [role, path] : request.pictures) {
        inputs.push_back(path);
    }
    return checkNotAmong(inputs, output);
}

Status saveOutput(const Request& request, Terminal& terminal, const Document& document, const Format* format,
                  const Values& options, const LoadedDocument* input) {
    SaveRequest save{request.output, format, options, request.strict, request.backup.value_or(false)};
    if (input && input->format) {
        save.inputs = {{request.input, input->format, input->warnings}};
    }
    if (request.backup.value_or(true) && replacesWork(save)) {
        save.keepVersion = VersionKind::Saved;
    }
    // A pivot that only went along with a move is no reason to stop.
    save.readBackPivots =
        request.operation && request.operation->target == Target::Layer ? Pivots::Compare : Pivots::Skip;
    const bool inPlace = !save.inputs.empty() && sameFile(request.input, request.output);
    save.mayReplace = [&](const std::vector<Path>& files) -> Status {
        for (const Path& file : files) {
            TUFF_CHECK(inPlace && file == request.output ? Status() : checkNotInput(request, file));
            TUFF_CHECK(input && !inPlace ? checkNotAmong(input->companions, file) : Status());
        }
        return {};
    };
    TUFF_TRY(losses, saveDocument(document, save, Terminal::progress()));
    terminal.warn(request.output, losses);
    return {};
}

} // namespace tuff::cli
