#include "app/cli/commands.hpp"
#include "engine/formats/save.hpp"

// Writes a command's output, and keeps it from replacing what the command has read.
namespace tuff::cli {
namespace {

Failure wouldReplaceInput(const Path& path, std::string_view reason) {
    return Failure(
        Error{.cause = fmt::format("it is not written over, because {}; choose another name for the output",
                                   reason),
              .file = path.string()});
}

/// A model may replace its own file only in the same format, and if reading left nothing out.
Status checkInPlace(const Request& request, const LoadedDocument& input, const Format& format) {
    if (input.format->assetKind) {
        return wouldReplaceInput(request.output, "its mesh would be made again from voxels");
    }
    if (input.format != &format) {
        return wouldReplaceInput(request.output,
                                 fmt::format("the {} would become a {}", input.format->title, format.title));
    }
    if (!input.warnings.empty()) {
        return wouldReplaceInput(request.output, "reading it " + joinText(input.warnings, "; "));
    }
    return {};
}

} // namespace

Status checkNotInput(const Request& request, const Path& output) {
    std::vector<Path> inputs{request.input,  request.source, request.script,
                             request.recipe, request.preset, request.hintFile};
    for (const auto& [role, path] : request.pictures) {
        inputs.push_back(path);
    }
    if (std::ranges::any_of(inputs, [&](const Path& input) { return sameFile(input, output); })) {
        return wouldReplaceInput(output, "this command reads it");
    }
    return {};
}

Status saveOutput(const Request& request, Terminal& terminal, const Document& document, const Format* format,
                  const Values& options, const LoadedDocument* input) {
    const bool inPlace = input && input->format && sameFile(request.input, request.output);
    TUFF_CHECK(inPlace ? checkInPlace(request, *input, *format) : Status());
    SaveRequest save{request.output, format, options, request.strict, request.backup.value_or(false)};
    // An export can be made again, but nothing else holds what these files do.
    if (request.backup.value_or(true) && (inPlace || extensionOf(request.output) == ".tuff")) {
        save.keepVersion = VersionKind::Saved;
    }
    Warnings lostInPlace;
    save.mayReplace = [&](const std::vector<Path>& files) -> Status {
        for (const Path& file : files) {
            TUFF_CHECK(inPlace && file == request.output ? Status() : checkNotInput(request, file));
        }
        return lostInPlace.empty()
                   ? Status()
                   : wouldReplaceInput(request.output, "that would have " + joinText(lostInPlace, "; "));
    };
    TUFF_TRY(losses, saveDocument(document, save, Terminal::progress(), [&](const Warnings& found) {
                 lostInPlace = inPlace ? found : Warnings();
                 return true;
             }));
    terminal.warn(request.output, losses);
    return {};
}

} // namespace tuff::cli
